"""Reads kernels back from a binary: their PTX, and the registers that ptxas gives them."""

import os
import re
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from warpbook.errors import BookError
from warpbook.evidence import CompiledKernel
from warpbook.pipeline.tools import require
from warpbook.runs.model import Program
from warpbook.source.kernels import Kernel
from warpbook.source.ptx import entries

_REGISTERS = re.compile(r"Compiling entry function '(\w+)'.*?Used (\d+) registers", re.S)
_LEAST_ARCH = 90


def compiled_kernels(
    program: Program, binary: Path, wanted: Mapping[str, list[Kernel]]
) -> list[CompiledKernel]:
    """Each instance of the `wanted` kernels, given for every file of the program."""
    if not any(wanted.values()):
        return []
    arch, found = f"sm_{max(program.arch, _LEAST_ARCH)}", []
    limits = [flag for flag in program.flags if flag.startswith("-maxrregcount")]
    with tempfile.TemporaryDirectory() as folder:
        _run(["cuobjdump", "--extract-ptx", "all", str(binary)], folder)
        for module in sorted(Path(folder).glob("*.ptx")):
            ptx = entries(module.read_text("utf-8"))
            names = dict(zip(ptx, _run(["c++filt", *ptx], folder).splitlines(), strict=True))
            homes = {
                symbol: file
                for symbol, name in names.items()
                for file, kernels in wanted.items()
                if any(kernel.is_among({name}) for kernel in kernels)
            }
            if not homes:
                continue
            ptxas = ["ptxas", "-v", f"-arch={arch}", *limits, "-e", ",".join(homes), module.name]
            registers = dict(_REGISTERS.findall(_run(ptxas, folder)))
            for symbol, file in homes.items():
                paths = list(map(os.path.normpath, ptx[symbol].files))
                draws_on = [name for name in wanted if any(p.endswith(f"/{name}") for p in paths)]
                count = int(registers[symbol])
                found.append(
                    CompiledKernel(names[symbol], count, arch, ptx[symbol].text, file, draws_on)
                )
    return found


def _run(command: list[str], folder: str) -> str:
    done = subprocess.run(
        [require(command[0]), *command[1:]], cwd=folder, input="", capture_output=True, text=True
    )
    if done.returncode != 0:
        raise BookError(f"{command[0]} failed: {done.stderr}")
    return done.stdout + done.stderr
