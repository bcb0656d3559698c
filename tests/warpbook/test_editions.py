"""What is published is one whole edition, whenever it is read."""

import os
import shutil

import pytest

from warpbook.pipeline import editions, publish
from warpbook.project import Project


@pytest.fixture
def project(tmp_path):
    (tmp_path / "build").mkdir()
    return Project(tmp_path, tmp_path / "build")


@pytest.fixture
def write_edition(tmp_path, monkeypatch):
    """Stands in for Sphinx, and returns the files of the edition."""
    out = tmp_path / "out"
    monkeypatch.setattr(publish, "run_sphinx", lambda *_: out)

    def write(number):
        files = dict.fromkeys(["book.epub", "a/b.html", f"only-{number}.html"], "x" * number)
        shutil.rmtree(out, ignore_errors=True)
        (out / "a").mkdir(parents=True)
        for name, text in files.items():
            (out / name).write_text(text)
        return files

    return write


def contents(folder):
    return {str(p.relative_to(folder)): p.read_text() for p in folder.rglob("*") if p.is_file()}


@pytest.mark.parametrize("can_swap", [True, False])
def test_each_edition_replaces_the_last(project, write_edition, monkeypatch, can_swap):
    if not can_swap:
        monkeypatch.setattr(editions, "_exchange", lambda *_: False)
    for number in range(1, 5):
        files = write_edition(number)
        publish.publish_html(project)
        assert contents(project.site) == files
        assert not project.site.is_symlink()


@pytest.mark.parametrize("copies", range(3))
def test_a_build_killed_while_copying_leaves_the_last_edition(
    project, write_edition, monkeypatch, copies
):
    def publish_both():
        publish.publish_html(project)
        publish.publish_epub(project)

    def copy_until_killed(source, target, **_):
        if next(turns) < copies:
            return real_copy(source, target)
        with open(target, "w"):
            raise KeyboardInterrupt

    old = write_edition(1)
    publish_both()
    new, turns, real_copy = write_edition(2), iter(range(99)), shutil.copyfile
    with monkeypatch.context() as patch:
        patch.setattr(shutil, "copyfile", copy_until_killed)
        for step in (publish.publish_html, publish.publish_epub):
            with pytest.raises(KeyboardInterrupt):
                step(project)
    assert contents(project.site) == old
    assert (project.build / "book.epub").read_text() == old["book.epub"]
    publish_both()
    assert contents(project.site) == new
    assert (project.build / "book.epub").read_text() == new["book.epub"]


def test_a_reader_inside_the_folder_keeps_its_edition(project, write_edition):
    write_edition(1)
    publish.publish_html(project)
    inside = os.open(project.site, os.O_RDONLY)
    write_edition(2)
    publish.publish_html(project)
    names = os.listdir(inside)
    os.close(inside)
    assert sorted(names) == ["a", "book.epub", "only-1.html"]
