"""What is kept of a run's output, and how much of it."""

import json
import random
import zipfile
from pathlib import Path
from xml.etree import ElementTree
from xml.sax.saxutils import escape

import pytest

from warpbook.errors import BookError
from warpbook.runs import execute as executing
from warpbook.runs.execute import MAX_OUTPUT_BYTES, execute
from warpbook.runs.model import Output, Run
from warpbook.runs.recording import Recording

MARK = "\N{REPLACEMENT CHARACTER}"


def output_of(shell):
    run = Run("p", "r", "CMakeLists.txt:7", shell=shell)
    return execute(run, Path("/bin/true"), Path("/no/book"), [])


@pytest.mark.parametrize(
    ("printed", "shown"),
    [
        (r"\033[1;31mred\033[0m\n\033[m", ["red"]),
        (r"\033]8;;file:///a\033\\link\033]8;;\a \033(Bx\033[2K", ["link x"]),
        (r"a\0b\ac\377\033", [f"a{MARK}b{MARK}c{MARK}{MARK}"]),
        (r"é\t[0m\r\nnext", ["é\t[0m", "next"]),
    ],
)
def test_an_output_is_plain_text(printed, shown):
    output = output_of(f"printf '{printed}'; printf '{printed}' >&2")
    assert output.stdout == output.stderr == shown


def test_an_old_recording_is_plain_text_too(tmp_path):
    data = json.loads(Path(__file__).with_name("formats").joinpath("recording-1.json").read_text())
    data["output"]["stderr"] = data["sanitizer"]["memcheck"]["stdout"] = ["\x1b[32mok\x1b[0m\0"]
    (tmp_path / "old.json").write_text(json.dumps(data))
    recording = Recording.load(tmp_path / "old.json")
    assert recording.output.stderr == recording.sanitizer["memcheck"].stdout == [f"ok{MARK}"]


def test_any_line_becomes_one_that_xml_can_hold_and_then_stays_the_same():
    rng = random.Random(1)
    alphabet = [*map(chr, range(160)), *"\x1b[]m;\\" * 20, *"é😀\ud800\ufffe\uffff"]
    for _ in range(2000):
        output = Output(0, ["".join(rng.choices(alphabet, k=12))], [])
        line = output.stdout[0]
        assert (ElementTree.fromstring(f"<p>{escape(line)}</p>").text or "") == line
        assert Output(0, [line], []).stdout == [line]


@pytest.mark.parametrize("stream", [1, 2])
def test_a_run_is_stopped_as_soon_as_it_has_printed_too_much(tmp_path, stream):
    too_much = f"head -c {MAX_OUTPUT_BYTES + (2 << 20)} /dev/zero >&{stream}"
    with pytest.raises(BookError, match=r"CMakeLists\.txt:7: p/r printed more than 16 MiB"):
        output_of(f"{too_much} && touch '{tmp_path}/went-on'")
    assert not (tmp_path / "went-on").exists()


def test_the_limit_is_exact_and_leaves_other_files_alone():
    shell = f"head -c {MAX_OUTPUT_BYTES + 1} /dev/zero > big && wc -c < big >&2"
    output = output_of(f"{shell}; head -c {MAX_OUTPUT_BYTES} big | tr '\\0' x")
    assert (len(output.stdout[0]), output.stderr) == (MAX_OUTPUT_BYTES, [f"{MAX_OUTPUT_BYTES + 1}"])


def test_a_run_ends_with_its_command_and_not_with_a_child():
    assert output_of("sleep 1000 & echo done; exit 3") == Output(3, ["done"], [])


@pytest.mark.parametrize("shell", ["sleep 1000", "exec >&- 2>&-; sleep 1000"])
def test_a_run_that_never_ends_is_stopped(monkeypatch, shell):
    monkeypatch.setattr(executing, "TIME_LIMIT_S", 0.2)
    with pytest.raises(BookError, match="ran over"):
        output_of(shell)


def test_a_coloured_output_is_matched_and_published_as_plain_text(book):
    run = r"""RUN loud HOST SHELL [[printf '\033[31mloud\033[0m one\0\n']] STDOUT "^loud one.$" """
    with (
        book.replacing("code/first/CMakeLists.txt", "RUN five", f"{run} RUN five"),
        book.appending("chapters/first.rst", "\n.. output:: first_demo/loud"),
    ):
        book.succeed("build")
        assert f"loud one{MARK}" in book.page("chapters/first")
        book.succeed("build", "--format", "epub")
    with zipfile.ZipFile(book.root / "build" / "book.epub") as epub:
        page = ElementTree.fromstring(epub.read("chapters/first.xhtml"))
    assert f"loud one{MARK}" in "".join(page.itertext())
