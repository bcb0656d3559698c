"""./book and its later installs, with a script in the place of conda."""

import os
import re
import shutil
import subprocess
import sys

import pytest
from books import ROOT

from warpbook.errors import BookError
from warpbook.pipeline.tools import install

# Refuses as the solver does when it sees a driver that is too old for CUDA 13.
CONDA = """#!/bin/bash
if [[ -n ${CONDA_OVERRIDE_CUDA-} || -n ${UNSOLVABLE-} ]]; then
  [[ " $* " == *" --quiet "* ]] || echo "nothing provides __cuda >=13"
  exit 1
fi
printf '%s\\n' "$@" >"$(dirname "$0")/asked"
mkdir -p "$WARPBOOK_ENV"/{bin,conda-meta}
ln -sf /bin/true "$WARPBOOK_ENV/bin/python"
"""
PACKAGES = re.findall(
    r"^  - (.*?) *(?:#.*)?$",
    (ROOT / "environment.yml").read_text().partition("dependencies:")[2],
    re.M,
)


@pytest.fixture
def clone(tmp_path, monkeypatch):
    for name in ("book", "environment.yml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "micromamba").write_text(CONDA)
    (tmp_path / "micromamba").chmod(0o755)
    monkeypatch.setenv("PATH", f"{tmp_path}:{os.environ['PATH']}")
    monkeypatch.setenv("WARPBOOK_ENV", str(tmp_path / "tools"))
    monkeypatch.setenv("WARPBOOK_CONDA", str(tmp_path / "micromamba"))
    monkeypatch.setenv("CONDA_OVERRIDE_CUDA", "12.8")
    return tmp_path


def asked_for(clone, command):
    """The packages that the command has conda install."""
    (clone / "asked").write_text("conda-forge\n")
    subprocess.run([clone / "book", command], check=True)
    return (clone / "asked").read_text().partition("conda-forge\n")[2].splitlines()


def names(packages):
    return {package.split()[0] for package in packages}


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_each_command_installs_what_it_needs_once_even_beside_an_old_driver(clone, newline):
    listing = clone / "environment.yml"
    listing.write_text(listing.read_text().rstrip(), newline=newline)
    running = names(asked_for(clone, "run"))
    assert "cuda-nvcc" in running
    assert not running & {"sphinx", "doxygen", "clang-format", "pytest", "ruff", "firefox"}
    assert asked_for(clone, "check") == []
    assert names(asked_for(clone, "new")) - running == {"clang-format"}
    building = names(asked_for(clone, "build"))
    assert {"sphinx", "doxygen", "catch2"} <= building and "pytest" not in building
    assert asked_for(clone, "new") == asked_for(clone, "serve") == []
    assert asked_for(clone, "test") == PACKAGES
    assert asked_for(clone, "test") == []


def test_a_changed_pin_is_installed(clone):
    asked_for(clone, "run")
    listing = clone / "environment.yml"
    listing.write_text(listing.read_text().replace("- ninja", "- ninja 1.*"))
    assert "ninja 1.*" in asked_for(clone, "run")


def test_the_tools_of_version_1_0_are_upgraded_in_place(clone):
    (clone / "tools" / "conda-meta").mkdir(parents=True)
    shutil.copy(clone / "environment.yml", clone / "tools")
    assert "cuda-nvcc" in names(asked_for(clone, "run"))
    assert (clone / "asked").read_text().startswith("install\n")


def test_a_failed_solve_shows_its_reason_and_is_tried_again(clone):
    failing = os.environ | {"UNSOLVABLE": "1"}
    done = subprocess.run([clone / "book", "run"], env=failing, capture_output=True, text=True)
    assert done.returncode == 1
    assert "nothing provides" in done.stderr
    assert asked_for(clone, "run")


def test_later_installs_ignore_the_driver_and_show_why_they_fail(clone, monkeypatch, capfd):
    install("libabsent-dev")
    assert (clone / "asked").read_text().endswith("libabsent-dev\n")
    monkeypatch.setenv("UNSOLVABLE", "1")
    with pytest.raises(BookError, match="could not install libabsent-dev"):
        install("libabsent-dev")
    assert "nothing provides" in capfd.readouterr().err


@pytest.mark.parametrize("tool", "cuda-nvcc doxygen furo sphinx ruff mypy actionlint".split())
def test_a_tool_that_can_fail_a_build_is_pinned(tool):
    assert any(re.fullmatch(rf"{tool} \d+\.\d+\.\d+", package) for package in PACKAGES)


def test_the_commands_start_with_the_standard_library_alone():
    subprocess.run([sys.executable, "-S", "-m", "warpbook", "--version"], cwd=ROOT, check=True)
