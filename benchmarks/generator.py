"""Times clean builds and prose edits of generated books, and of this one.

Run it with the book's environment, after `./book build`:

    .env/bin/python benchmarks/generator.py

It rewrites the table that docs/build-speed.rst shows.
"""

import argparse
import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from measure import cost_of, write_table

ROOT = Path(__file__).resolve().parents[1]
TABLE = ROOT / "docs" / "build-speed.csv"
EDITS = 5
# About 3,000 words, with as many listings and outputs as a real chapter has.
SECTIONS = 12
SECTION = """
Section {number}
-----------

{prose} See :api:`{topic}::twice`.

.. listing:: code/{topic}/twice.cuh
   :region: kernel

.. output:: {topic}_demo/five
"""


def book(root: Path, *arguments: str) -> tuple[float, float]:
    """The seconds that a command takes, and the MiB of its largest process."""
    cost = cost_of([sys.executable, "-m", "warpbook", *arguments], root)
    return cost.seconds, cost.mib


def prose_edit(root: Path, chapter: Path) -> tuple[float, float]:
    """The median seconds, and the MiB, of a build after one sentence is added."""
    original = chapter.read_bytes()
    try:
        samples = []
        for number in range(EDITS):
            chapter.write_bytes(original + f"\nThis is edit {number}.\n".encode())
            samples.append(book(root, "build"))
    finally:
        chapter.write_bytes(original)
    return statistics.median(s for s, _ in samples), max(m for _, m in samples)


def generate(root: Path, chapters: int) -> None:
    """Chapters from `new`, less their tests and exercises, which only add nvcc's time."""
    book(root, "init", ".")
    topics = ["first", *(f"topic{number}" for number in range(1, chapters))]
    for topic in topics[1:]:
        book(root, "new", topic)
    shutil.rmtree(root / "tests")
    for position, topic in enumerate(topics):
        lists = root / "code" / topic / "CMakeLists.txt"
        lists.write_text(lists.read_text().partition("warpbook_exercise")[0])
        chapter = root / "chapters" / f"{topic}.rst"
        text = chapter.read_text().partition("Exercises\n")[0]
        for number in range(SECTIONS):
            prose = " ".join(f"word{(position * 31 + number * n) % 4000}" for n in range(250))
            text += SECTION.format(number=number, topic=topic, prose=prose)
        chapter.write_text(text)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--chapters", type=int, nargs="+", default=[15, 150])
    sizes = parser.parse_args().chapters
    tools = Path(sys.executable).parent
    os.environ.update(
        PATH=f"{tools}:{os.environ['PATH']}",
        PYTHONPATH=str(ROOT),
        CMAKE_PREFIX_PATH=str(tools.parent),
        CXX=str(tools / "g++"),
        CUDACXX=str(tools / "nvcc"),
    )
    rows = [
        [
            "Book",
            "Clean build (s)",
            "Its largest process (MiB)",
            "Prose edit (s)",
            "Its memory (MiB)",
        ]
    ]
    book(ROOT, "build")
    longest = max(ROOT.glob("chapters/*.rst"), key=lambda path: path.stat().st_size)
    seconds, memory = prose_edit(ROOT, longest)
    rows.append([f"This one, editing {longest.stem}", "", "", f"{seconds:.2f}", f"{memory:.0f}"])
    os.environ["WARPSIM"] = str(ROOT / "build" / "bin" / "warpsim")
    for size in sizes:
        with tempfile.TemporaryDirectory() as folder:
            root = Path(folder)
            generate(root, size)
            clean = [f"{figure:.0f}" for figure in book(root, "build")]
            seconds, memory = prose_edit(root, root / "chapters" / "first.rst")
        rows.append([f"{size} generated chapters", *clean, f"{seconds:.2f}", f"{memory:.0f}"])
    write_table(TABLE, rows)


if __name__ == "__main__":
    main()
