"""Where a book learns its repository's address."""

import random
import shutil
import subprocess

import pytest

from warpbook.pages.repository import find_address, web_address

ADDRESS = "https://example.org/team/a.book"


@pytest.mark.parametrize(
    ("remote", "address"),
    [
        (ADDRESS, ADDRESS),
        (f"{ADDRESS}.git/", ADDRESS),
        ("git@example.org:team/a.book.git", ADDRESS),
        ("ssh://git@example.org:2222/team/a.book.git", ADDRESS),
        ("git://example.org/team/a.book", ADDRESS),
        ("https://me:secret@example.org/team/a.book.git?token=secret", ADDRESS),
        ("http://example.org:8080/a/b/c.git", "http://example.org:8080/a/b/c"),
        ("/home/me/book", ""),
        ("../example.org/book.git", ""),
        ("file:///srv/team/book.git", ""),
        ("git@work:team/book.git", ""),
        ("me@example.org:/srv/book.git", ""),
        ("http://127.0.0.1:8000/team/book", ""),
        ("https://example.org/team/$(book)", ""),
        ("", ""),
    ],
)
def test_the_address_of_a_remote(remote, address):
    assert web_address(remote) == address


def test_no_password_reaches_an_address():
    rng = random.Random(1)
    for _ in range(2000):
        noise = "".join(rng.choices([*"@:/#?%.a", "a.org", "/a/"], k=rng.randint(0, 5)))
        remote = f"https://me:{noise}secret{noise}@example.org/team/a.book.git"
        assert web_address(remote) in (ADDRESS, ""), remote


def test_github_names_the_repository_only_of_its_own_checkout(tmp_path, monkeypatch):
    monkeypatch.setenv("GITHUB_SERVER_URL", "https://example.org")
    monkeypatch.setenv("GITHUB_REPOSITORY", "team/a.book")
    monkeypatch.setenv("GITHUB_WORKSPACE", str(tmp_path))
    assert find_address(tmp_path) == ADDRESS
    assert find_address(tmp_path / "another") == ""


def test_a_clone_line_appears_with_the_remote_and_goes_with_it(book):
    def git(*words):
        subprocess.run(["git", "-C", book.root, *words], check=True, capture_output=True)

    with book.appending("chapters/first.rst", "\n.. clone-command::"):
        git("init")
        git("remote", "add", "origin", "https://me:secret@example.org/team/a.book.git")
        book.succeed("build")
        page, words = book.page("chapters/first"), book.words_on("chapters/first")
        shutil.rmtree(book.root / ".git")
        book.succeed("build")
    assert f"$ git clone {ADDRESS}\n$ cd a.book" in words
    assert f"{ADDRESS}/blob/main/chapters/first.rst" in page
    assert "secret" not in page
    assert "git clone" not in book.words_on("chapters/first")
