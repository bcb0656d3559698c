// Fetches the playground's editor when the reader asks for it. Nothing else is loaded before.
(() => {
  "use strict";

  const folder = new URL("../_playground/", document.currentScript.src);
  let loading;
  let failures = 0;
  document.documentElement.classList.add("has-scripts");

  function load() {
    if (location.protocol === "file:") {
      return Promise.reject(new Error(
        "A browser runs no programs in a page that was opened from disk. " +
        "Start ./book serve in the book’s folder, and open the address that it prints."));
    }
    const sheet = () => new Promise((onload, onerror) => document.head.append(Object.assign(
      document.createElement("link"), { rel: "stylesheet", href: new URL("page.css", folder), onload, onerror })));
    // A browser remembers that an import failed, so another try needs another address.
    loading ??= Promise.all([import(new URL(failures ? `page.js?try=${failures}` : "page.js", folder)), sheet()]).then(
      ([page]) => page,
      () => {
        loading = undefined;
        failures++;
        throw new Error("The editor could not be downloaded. Check your connection, and try again.");
      });
    return loading;
  }

  /** Says beside `place` why the action failed, if it does. */
  async function attempt(place, action) {
    place.parentElement.querySelector(":scope > .playground-trouble")?.remove();
    place.ariaBusy = "true";
    try {
      await action(await load());
    } catch (error) {
      const properties = { className: "playground-trouble", role: "alert", textContent: error.message };
      (place.parentElement.querySelector(":scope > .provenance") ?? place)
        .after(Object.assign(document.createElement("p"), properties));
    }
    place.ariaBusy = null;
  }

  document.addEventListener("click", ({ target }) => {
    const button = target.closest?.(".run-button, .edit-button");
    if (button?.matches(".run-button")) attempt(button, (page) => page.openProgram(button));
    else if (button) attempt(button, (page) => page.openExercise(button.closest(".attempt")));
  });

  document.addEventListener("DOMContentLoaded", () => {
    const playground = document.querySelector(".playground");
    if (playground) attempt(playground, (page) => page.openPlayground(playground));
    const watcher = new IntersectionObserver((entries) => {
      for (const { target } of entries.filter((entry) => entry.isIntersecting)) {
        watcher.unobserve(target);
        // If this fails, the exercise's own button is still there, and will say why.
        load().then((page) => page.openExercise(target), () => {});
      }
    }, { rootMargin: "400px" });
    for (const exercise of document.querySelectorAll(".attempt[data-exercise]")) watcher.observe(exercise);
  });
})();
