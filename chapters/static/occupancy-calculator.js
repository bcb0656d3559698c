// The occupancy calculation of code/occupancy/calculation.cuh, as a form.
// tests/pages/test_occupancy_calculator.py holds the two to the same answers.
(function () {
  "use strict";

  const FIELDS = [
    "major", "sms", "blocks", "warps", "registers", "sharedBytes",
    "reservedBytes", "sharedUnit", "blockThreads", "blockSharedBytes",
    "threadRegisters",
  ];
  const CARDS = [
    ["gtx280", "GeForce GTX 280 (1.3)",
      [1, 30, 8, 32, 16384, 16384, 0, 512, 512, 16384, 124]],
    ["geforce-940m", "GeForce 940M (5.0)",
      [5, 3, 32, 64, 65536, 65536, 0, 256, 1024, 49152, 255]],
    ["t4", "T4 (7.5)",
      [7, 40, 16, 32, 65536, 65536, 0, 256, 1024, 65536, 255]],
    ["a100", "A100 (8.0)",
      [8, 108, 32, 64, 65536, 167936, 1024, 128, 1024, 166912, 255]],
    ["rtx3050ti-laptop", "RTX 3050 Ti Laptop (8.6)",
      [8, 20, 16, 48, 65536, 102400, 1024, 128, 1024, 101376, 255]],
    ["rtx4090", "RTX 4090 (8.9)",
      [8, 128, 24, 48, 65536, 102400, 1024, 128, 1024, 101376, 255]],
    ["h100", "H100 SXM (9.0)",
      [9, 132, 32, 64, 65536, 233472, 1024, 128, 1024, 232448, 255]],
  ].map(([name, title, values]) => ({
    name,
    title,
    ...Object.fromEntries(FIELDS.map((field, i) => [field, values[i]])),
  }));

  const roundUp = (value, unit) => Math.ceil(value / unit) * unit;
  const warpsIn = (block) => Math.ceil(block.threads / 32);

  function fitByWarps(card, block) {
    if (block.threads > card.blockThreads) return 0;
    return Math.floor(card.warps / warpsIn(block));
  }

  function fitByRegisters(card, block) {
    if (block.registers > card.threadRegisters) return 0;
    if (card.major === 1) {
      const threads = roundUp(warpsIn(block), 2) * 32;
      return Math.floor(card.registers / roundUp(threads * block.registers, 512));
    }
    const perWarp = roundUp(32 * block.registers, 256);
    const warpsPerQuarter = Math.floor(card.registers / 4 / perWarp);
    return Math.floor((4 * warpsPerQuarter) / warpsIn(block));
  }

  function fitBySharedMemory(card, block) {
    if (block.sharedBytes > card.blockSharedBytes) return 0;
    const bytes = block.sharedBytes + card.reservedBytes;
    if (bytes === 0) return card.blocks;
    return Math.floor(card.sharedBytes / roundUp(bytes, card.sharedUnit));
  }

  function calculate(card, block) {
    const fits = {
      "block slots": card.blocks,
      "warp slots": fitByWarps(card, block),
      "registers": fitByRegisters(card, block),
      "shared memory": fitBySharedMemory(card, block),
    };
    const blocks = Math.min(...Object.values(fits));
    const warps = blocks * warpsIn(block);
    return { fits, blocks, warps, occupancy: warps / card.warps, wave: blocks * card.sms };
  }

  const INPUTS = [
    { key: "threads", label: "Threads a block", min: 1, max: 4096, value: 256 },
    { key: "registers", label: "Registers a thread", min: 1, max: 1024, value: 33 },
    { key: "sharedBytes", label: "Shared bytes a block", min: 0, max: 1048576, value: 0 },
  ];

  function element(tag, properties, ...children) {
    const node = Object.assign(document.createElement(tag), properties);
    node.append(...children);
    return node;
  }

  const count = (n, noun) => `${n.toLocaleString("en-GB")} ${noun}${n === 1 ? "" : "s"}`;

  const isUnused = (name, card, block) =>
    name === "shared memory" && block.sharedBytes + card.reservedBytes === 0;

  function limitsOf(card, block, result) {
    return Object.keys(result.fits).filter(
      (name) => result.fits[name] === result.blocks && !isUnused(name, card, block),
    );
  }

  function summary(card, block, result) {
    if (block.threads > card.blockThreads) {
      return `This launch would fail: a block may have ${count(card.blockThreads, "thread")}.`;
    }
    const limits = limitsOf(card, block, result).join(" and ");
    if (result.blocks === 0) return `This launch would fail for lack of ${limits}.`;
    return (
      `Occupancy ${(100 * result.occupancy).toFixed(1)}%: an SM holds ` +
      `${count(result.blocks, "block")}, or ${result.warps} of its ${card.warps} warps, ` +
      `limited by ${limits}. One wave is ${count(result.wave, "block")}.`
    );
  }

  function limitList(card, block, result) {
    const limits = limitsOf(card, block, result);
    const items = Object.entries(result.fits).map(([name, fit]) =>
      element("li", { className: limits.includes(name) ? "limit" : "" },
        `By ${name}: ${isUnused(name, card, block) ? "no limit" : count(fit, "block")}`));
    return element("ul", { className: "fits" }, ...items);
  }

  // One square for each warp slot; neighbouring blocks differ in shade.
  function slotMap(card, block, result) {
    const slots = Array.from({ length: card.warps }, (_, slot) => {
      const shade = Math.floor(slot / warpsIn(block)) % 2 ? "odd" : "even";
      return element("span", { className: slot < result.warps ? shade : "" });
    });
    const map = element("div", { className: "slots" }, ...slots);
    map.setAttribute("role", "img");
    map.setAttribute("aria-label", `${result.warps} of ${card.warps} warp slots are filled`);
    return map;
  }

  function mount(container) {
    const cards = element("select", { name: "card" },
      ...CARDS.map((card) => element("option", { value: card.name }, card.title)));
    cards.value = "h100";
    const inputs = INPUTS.map(({ key, min, max, value }) =>
      element("input", { type: "number", name: key, required: true, min, max, value }));
    const verdict = element("p", { className: "verdict" });
    verdict.setAttribute("role", "status");
    const details = element("div", {});

    function update() {
      inputs.forEach((input) => input.setAttribute("aria-invalid", !input.validity.valid));
      const wrong = INPUTS.find((_, i) => !inputs[i].validity.valid);
      if (wrong) {
        verdict.textContent =
          `${wrong.label} must be a whole number from ${wrong.min} to ${wrong.max}.`;
        details.replaceChildren();
        return;
      }
      const card = CARDS[cards.selectedIndex];
      const block = Object.fromEntries(inputs.map((input) => [input.name, input.valueAsNumber]));
      const result = calculate(card, block);
      verdict.textContent = summary(card, block, result);
      details.replaceChildren(slotMap(card, block, result), limitList(card, block, result));
    }

    const fields = element("fieldset", {},
      element("legend", {}, "Occupancy calculator"),
      element("label", {}, "Card", cards),
      ...inputs.map((input, i) => element("label", {}, INPUTS[i].label, input)));
    fields.addEventListener("input", update);
    // After Back, a browser refills the fields without any input event.
    window.addEventListener("pageshow", update);
    container.replaceChildren(fields, verdict, details);
    update();
  }

  if (typeof document === "undefined") {
    module.exports = { CARDS, calculate };
  } else {
    document.addEventListener("DOMContentLoaded", () =>
      document.querySelectorAll(".occupancy-calculator").forEach(mount));
  }
})();
