"""Cutting kernels out of PTX, and writing headers into one file."""

import random
import subprocess

from warpbook.source.ptx import entries
from warpbook.source.single_file import single_file
from warpbook.source.tree import SourceTree

STATEMENTS = ["ret;", "mov.b64 {%r1, %r2}, %rd1;", "// }", '.pragma "{";', "/* {\n*/"]


def block(chance, depth=0):
    choices = [*STATEMENTS, *[None] * (depth < 3) * 2]
    parts = [part or block(chance, depth + 1) for part in chance.choices(choices, k=3)]
    return "\n".join(["{", *parts, "}"])


def test_a_kernel_comes_whole_with_what_it_calls():
    chance = random.Random(1)
    for _ in range(100):
        inner = f".func inner(\n.param .b32 x\n)\n{block(chance)}"
        outer = f".weak .func (.param .b32 r) outer()\n{{\ncall inner;\n{block(chance)}\n}}"
        caller = (
            f".visible .entry caller()\n.maxntid 32, 1, 1\n{{\n{block(chance)}\ncall outer;\n}}"
        )
        alone = f".entry alone()\n{block(chance)}"
        parts = [inner, outer, caller, alone, ".extern .func vprintf\n(\n)\n;", ".func inner()\n;"]
        chance.shuffle(parts)
        found = {name: entry.text for name, entry in entries("\n".join(parts)).items()}
        assert found == {"caller": f"{caller}\n\n{outer}\n\n{inner}", "alone": alone}


def test_one_file_means_what_its_parts_meant(tmp_path):
    def preprocessed(file, flags):
        command = ["g++", "-E", "-P", "-w", "-x", "c++", "-Icode", *flags, file]
        lines = subprocess.check_output(command, cwd=tmp_path, text=True).splitlines()
        return [line for line in lines if line.startswith("int ")]

    chance = random.Random(1)
    (tmp_path / "code").mkdir()
    names = [f"code/{letter}.cuh" for letter in "abcde"]
    forms = ["{}", "#if 0\n{}\n#endif", "#ifdef A\n{}\n#endif", "#ifdef A\n#else\n{}\n#endif"]
    for _ in range(20):
        for number, name in enumerate(names):
            includes = [f'#include "{other[5:]}"' for other in chance.sample(names[1:], 2)]
            body = "\n".join(chance.choice(forms).format(line) for line in includes)
            guards = ["#pragma once\n{}", f"#ifndef G{number}\n#define G{number}\n{{}}\n#endif"]
            (tmp_path / name).write_text(chance.choice(guards).format(f"{body}\nint v{number};"))
        (tmp_path / "one.cu").write_text(single_file(names[:1], names, names, SourceTree(tmp_path)))
        for flags in ([], ["-DA"]):
            assert preprocessed("one.cu", flags) == preprocessed(names[0], flags)
