"""The book as it was first released must go on building with today's tools."""

import json
import subprocess

import pytest
from books import ROOT, Book

pytestmark = pytest.mark.full
FIRST_RELEASE = "3e4fbba"


def test_it_builds_with_every_recording_current_and_keeps_its_attempts(tmp_path):
    archive = subprocess.run(["git", "archive", FIRST_RELEASE], cwd=ROOT, capture_output=True)
    if archive.returncode != 0:
        pytest.skip(f"this clone does not have commit {FIRST_RELEASE}")
    unpack = ["tar", "x", "--anchored", "--exclude=warpbook", "--exclude=warpsim"]
    subprocess.run(unpack, input=archive.stdout, cwd=tmp_path, check=True)
    (tmp_path / "warpbook").symlink_to(ROOT / "warpbook")
    book = Book(tmp_path)
    book.succeed("build", "--strict")
    assert "recorded on the NVIDIA H100" in book.words_on("chapters/battalion")

    # The digest is what that release stored for an attempt with this text.
    passed = {"about_turn": "b5bb9d8014a0f9b1d61e21e796d78dccdf1352f23cd32812f4850b878ae4944c"}
    with (
        book.holding("attempts/about_turn.cuh", "foo\n"),
        book.holding("attempts/progress.json", json.dumps({"version": 1, "passed": passed})),
    ):
        assert "1 of 30 done" in book.succeed("check").stdout
