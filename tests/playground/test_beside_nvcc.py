"""Whole programs print the same, and are found as sound, by the page's compiler as by nvcc."""

import subprocess
from dataclasses import asdict
from pathlib import Path

import pytest
import random_kernels
from books import BUILD, ROOT, WARPSIM

from warpbook.playground.jobs import Job, run_batch, sources_of_files
from warpbook.project import Project

PROGRAMS = sorted(Path(__file__).with_name("programs").glob("*.cu"))
FLAGS = ["-arch=compute_80", "--extended-lambda", "--expt-relaxed-constexpr"]
KERNELS = 8


def by_nvcc(source, folder):
    command = ["nvcc", *FLAGS, "-w", "-cudart=shared", source, "-o", folder / "program"]
    subprocess.run(command, check=True)
    return subprocess.check_output([WARPSIM, "--check", folder / "program"], text=True).splitlines()


def by_the_page(source, tools):
    sources = sources_of_files(Project(ROOT, BUILD), [source], FLAGS)
    [answer] = run_batch(tools, [asdict(Job(sources, ["program"], ["--check"]))])
    assert (answer["kind"], answer["status"]) == ("ended", 0), answer["messages"] + answer["stderr"]
    return answer["stdout"].splitlines()


@pytest.mark.parametrize("source", PROGRAMS, ids=lambda path: path.stem)
def test_a_program(source, tools, tmp_path):
    assert by_the_page(source, tools) == by_nvcc(source, tmp_path) != []


@pytest.mark.parametrize(
    "seed", [1, *(pytest.param(seed, marks=pytest.mark.full) for seed in range(2, 11))]
)
def test_random_kernels(seed, tools, tmp_path):
    source = tmp_path / "random.cu"
    source.write_text(random_kernels.program(seed, KERNELS))
    printed = by_the_page(source, tools)
    assert printed == by_nvcc(source, tmp_path)
    assert len({line.split()[-1] for line in printed}) == KERNELS


def test_a_random_kernels_digest_shows_one_wrong_operator(tools, tmp_path):
    right, wrong = tmp_path / "right.cu", tmp_path / "wrong.cu"
    right.write_text(random_kernels.program(1, 1))
    wrong.write_text(right.read_text().replace("r.pair.x - r.pair.y", "r.pair.x + r.pair.y"))
    assert by_the_page(wrong, tools) != by_the_page(right, tools)
