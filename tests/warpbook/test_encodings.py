"""A source in any other encoding than UTF-8 is refused, with the cure."""

import pytest

from warpbook.errors import BookError
from warpbook.files import read_source

WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]


@pytest.mark.parametrize("encoding", WIDE)
@pytest.mark.parametrize("text", ["#pragma once\r\nint x;\r\n", "x", "並列\n====\n\né\n"])
def test_a_wide_encoding_is_refused_with_or_without_a_bom(tmp_path, encoding, text):
    (tmp_path / "a.cuh").write_bytes(text.encode(encoding))
    with pytest.raises(BookError, match=r"a\.cuh:1: .*save it as UTF-8"):
        read_source(tmp_path / "a.cuh")


@pytest.mark.parametrize("bad", [b"\xe9", b"\0"])
def test_one_bad_byte_is_reported_at_its_line(tmp_path, bad):
    (tmp_path / "a.cuh").write_bytes(b"\xef\xbb\xbfone\ntwo\n" + bad + b"\n")
    with pytest.raises(BookError, match=r"a\.cuh:3: .* as UTF-8"):
        read_source(tmp_path / "a.cuh")


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_a_bom_and_line_ends_make_no_difference(tmp_path, encoding, end):
    (tmp_path / "a.cuh").write_bytes(f"é{end}\tb{end}".encode(encoding))
    assert read_source(tmp_path / "a.cuh") == "é\n\tb\n"


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("chapters/first.rst", "utf-16"), ("index.rst", "utf-16-le"), ("conf.py", "utf-32")],
)
def test_a_wide_page_gets_one_message(book, name, encoding):
    with book.holding(name, book.text(name).encode(encoding)):
        printed = book.refuse("build")
    assert f"{name}:1: this looks like UTF-16 or UTF-32; save it as UTF-8" in printed
    assert "ERROR" not in printed
