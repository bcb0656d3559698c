"""Times the playground in Chromium on two cores, as a reader would meet it.

Run it with the book's environment, after `./book test`, with chromedriver on the PATH:

    .env/bin/python benchmarks/playground.py

It rewrites the tables that docs/playground-internals.rst shows, and fails if a target is missed.
"""

import functools
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from measure import Command, write_table
from selenium import webdriver

ROOT = Path(__file__).resolve().parents[1]
SITE = ROOT / "build" / "html"
KERNELS = ROOT / "benchmarks" / "simulator" / "kernels.cu"
SIZES = {"vector_add": 2**22, "stencil": 2**20, "reduction": 2**20, "matmul": 256}
CORES, RUNS = 2, 5
MOST_MEGABYTES, MOST_SECONDS, LEAST_SHARE = 35, 3, 1 / 3

# Presses a button, and gives the seconds until the run has ended, its status and its output.
PRESS = """
const [button, done] = arguments, start = performance.now();
button.click();
const timer = setInterval(() => {
  const status = [...document.querySelectorAll(".pg-status")].at(-1);
  if (!status?.dataset.tone || status.dataset.tone === "busy") return;
  clearInterval(timer);
  const output = status.closest(".pg-dialog, .playground").querySelector("[aria-label=Output]");
  done([(performance.now() - start) / 1000, status.textContent, output?.textContent]);
}, 10);"""
APPEND = """
const { view } = [...document.querySelectorAll(".cm-content")].at(-1).cmTile;
const end = view.state.doc.length;
view.dispatch({ changes: { from: arguments[1] ? 0 : end, to: end, insert: arguments[0] } });"""
SET = """
const field = document.querySelector(`[name=${arguments[0]}]`);
field[typeof arguments[1] === "string" ? "value" : "checked"] = arguments[1];
field.dispatchEvent(new Event("change"));"""
FIRST_RUN = "//button[@data-program]"
RUN = "(//button[.='Run' and not(@data-program)])[last()]"


class Counting(SimpleHTTPRequestHandler):
    tools_sent = 0

    def send_header(self, keyword: str, value: str) -> None:
        if keyword == "Content-Length" and "/_playground/" in self.path:
            Counting.tools_sent += int(value)
        super().send_header(keyword, value)

    def log_message(self, *_: object) -> None:
        pass


def press(browser: webdriver.Chrome, path: str) -> tuple[float, str]:
    seconds, status, output = browser.execute_async_script(
        PRESS, browser.find_element("xpath", path)
    )
    if not (status.startswith(("Finished", "warpsim found")) or "the budget" in (output or "")):
        sys.exit(f"{browser.current_url}: {status}\n{output}")
    return seconds, output


def waiting_rows(browser: webdriver.Chrome, site: str) -> tuple[list[list[str]], list[str]]:
    """Each chapter's first Run is pressed on a page just opened, and again after an edit."""
    chapters = [p for p in sorted(SITE.glob("chapters/*.html")) if "run-button" in p.read_text()]
    browser.get(f"{site}/chapters/battalion.html")
    first = press(browser, FIRST_RUN)[0]
    opened, edited = {}, {}
    for chapter in chapters:
        browser.get(f"{site}/chapters/{chapter.name}")
        opened[chapter.stem] = press(browser, FIRST_RUN)[0]
        browser.execute_script(APPEND, "\n// An edit.\n", False)
        edited[chapter.stem] = press(browser, RUN)[0]
        print(f"{chapter.stem}: {opened[chapter.stem]:.1f} s, {edited[chapter.stem]:.1f} s")

    megabytes = Counting.tools_sent / 1e6
    rows = [["What", "Median", "Most"], ["All that is fetched (MB)", "", f"{megabytes:.1f}"]]
    rows.append(["The very first Run (s)", "", f"{first:.1f}"])
    missed = [f"the tools take {megabytes:.1f} MB"] * (megabytes > MOST_MEGABYTES)
    for name, times in (("A page's first Run", opened), ("Run after an edit", edited)):
        figures = statistics.median(times.values()), max(times.values())
        rows.append([f"{name} (s)", *(f"{figure:.1f}" for figure in figures)])
        missed += [f"{name}, {page}: {s:.1f} s" for page, s in times.items() if s > MOST_SECONDS]
    return rows, missed


def simulation_rows(browser: webdriver.Chrome, site: str) -> tuple[list[list[str]], list[str]]:
    header = KERNELS.with_name("workload.h").read_text().replace("#pragma once", "")
    browser.get(f"{site}/chapters/playground.html")
    browser.find_element("css selector", ".cm-content")
    browser.execute_script(APPEND, KERNELS.read_text().replace('#include "workload.h"', header), 1)
    browser.execute_script(SET, "check", False)
    rows, missed = [["Kernel", "Size", "Native (ms)", "In the page (ms)", "Share"]], []
    with tempfile.TemporaryDirectory() as folder:
        tools, program = Path(sys.prefix, "bin"), Path(folder, "kernels")
        nvcc: Command = [tools / "nvcc", "-ccbin", tools / "g++", "-arch=compute_80", "-O2"]
        subprocess.run([*nvcc, "-cudart=shared", KERNELS, "-o", program], check=True)
        one_core = ["taskset", "--cpu-list", str(min(os.sched_getaffinity(0)))]
        for kernel, size in SIZES.items():
            command: Command = [*one_core, ROOT / "build/bin/warpsim", program, kernel, str(size)]
            browser.execute_script(SET, "arguments", f"{kernel} {size}")
            pairs = [
                (subprocess.check_output(command, text=True), press(browser, RUN)[1])
                for _ in range(RUNS)
            ]
            native, page = (
                statistics.median(float(pair[side].split()[0]) for pair in pairs) for side in (0, 1)
            )
            times = [f"{1e3 * seconds:.0f}" for seconds in (native, page)]
            rows.append([kernel, f"{size:,}", *times, f"{native / page:.2f}"])
            missed += [f"{kernel}: {native / page:.2f} of native"] * (native / page < LEAST_SHARE)
    return rows, missed


def main() -> None:
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    driver = shutil.which("chromedriver") or sys.exit("chromedriver is not on the PATH")
    options = webdriver.ChromeOptions()
    flags = ["--headless", "--disable-gpu", "--disable-background-networking"]
    for flag in flags + ["--no-sandbox"] * (os.geteuid() == 0):
        options.add_argument(flag)
    missed: list[str] = []
    handler = functools.partial(Counting, directory=str(SITE))
    with (
        ThreadingHTTPServer(("127.0.0.1", 0), handler) as server,
        webdriver.Chrome(options, webdriver.ChromeService(driver)) as browser,
    ):
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser.set_script_timeout(300)
        browser.implicitly_wait(10)
        for name, measure in (("waits", waiting_rows), ("simulation", simulation_rows)):
            rows, misses = measure(browser, f"http://127.0.0.1:{server.server_port}")
            write_table(ROOT / "docs" / f"playground-{name}.csv", rows)
            missed += misses
        server.shutdown()
    if missed:
        sys.exit("\n".join(["missed:", *missed]))


if __name__ == "__main__":
    main()
