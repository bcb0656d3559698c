"""Compiles a reader's own files with nvcc, when they or their headers have changed."""

import hashlib
import os
import re
import subprocess
import sys
from pathlib import Path

from warpbook.errors import BookError
from warpbook.files import read_source
from warpbook.pipeline.tools import install, require, say
from warpbook.project import Project
from warpbook.runs.gpu import Gpu
from warpbook.steps import Step

# nvcc writes FILE(LINE): and g++ writes FILE:LINE:, in an error or before a list of includes.
_NAMED_FILE = re.compile(r"^(?:In file included from | +from )?(.+?)(?:\(\d+\):|:\d+[:,])", re.M)
# A rule of make has one file on each line here, and the first follows its target.
_LISTED_FILE = re.compile(r"^(?:\S.*?\.o : | +)(.+?)(?: \\)?$", re.M)
_MISSING_HEADER = re.compile(r"fatal error: (curand|cublas)\w*\.h")


def compile_files(project: Project, sources: list[Path], flags: list[str], gpu: Gpu | str) -> Path:
    """The binary of these sources. `gpu` is where it will run, or why that is warpsim."""
    for source in sources:
        if not source.is_file():
            raise BookError(f"no file '{source}'")
    key = hashlib.sha256(bytes(sources[0].resolve())).hexdigest()[:12]
    binary = project.build / "scratch" / key / "program"
    arch = f"sm_{gpu.arch}" if isinstance(gpu, Gpu) else "compute_80"
    # -g lets warpsim name the line of a launch; it does not slow the kernels.
    command = [require("nvcc"), f"-arch={arch}", "-cudart=shared", "-lineinfo", "-g"]
    # A kernel can call a function of another file only if device code is linked.
    command += ["-rdc=true"] * (len(sources) > 1)
    command += [f"-I{project.code}", *flags, *(str(source.absolute()) for source in sources)]
    settings = (command, Path.cwd(), os.environ.get("NVCC_APPEND_FLAGS"))
    step = Step(project.step(f"scratch/{key}"), [], settings)
    if step.is_done():
        return binary

    say(f"compiling {sources[0]}")
    inputs = _inputs(command, sources[0], gpu)
    libraries = []
    if any(Path(name).name == "cublas_api.h" for name in inputs):
        _require_gpu_for_cublas(sources[0], gpu)
        libraries.append("-lcublas")
    binary.parent.mkdir(parents=True, exist_ok=True)
    built = _capture([*command, *libraries, "-o", str(binary)])
    if built.returncode != 0:
        raise _failure(sources[0], built.stdout + built.stderr)
    sys.stderr.write(built.stdout + built.stderr)
    step.finish(read=map(Path, inputs), wrote=[binary])
    return binary


def refuse_other_encodings(messages: str, folder: Path) -> None:
    """Stands in for a compiler's complaints about every byte of a file that is not UTF-8."""
    for name in dict.fromkeys(_NAMED_FILE.findall(messages)):
        if os.path.isfile(folder / name):
            read_source(folder / name)


def listed_files(rules: str) -> list[str]:
    """The files in what `nvcc -M` prints."""
    return [name.replace("\\ ", " ") for name in _LISTED_FILE.findall(rules)]


def _inputs(command: list[str], source: Path, gpu: Gpu | str) -> list[str]:
    """Every file that the command reads, after fetching the CUDA libraries that it includes."""
    fetched = set()
    while (listed := _capture([*command, "-M"])).returncode != 0:
        missing = _MISSING_HEADER.search(listed.stderr)
        if not missing or missing[1] in fetched:
            raise _failure(source, listed.stderr)
        if missing[1] == "cublas":
            _require_gpu_for_cublas(source, gpu)
        install(f"lib{missing[1]}-dev")
        fetched.add(missing[1])
    # The command's own words bring in nvcc itself, and objects named among the flags.
    return sorted({*listed_files(listed.stdout), *filter(os.path.isfile, command)})


def _require_gpu_for_cublas(source: Path, gpu: Gpu | str) -> None:
    if not isinstance(gpu, Gpu):
        raise BookError(
            f"{source} needs cuBLAS, which runs only on a real GPU; "
            f"this would run on warpsim, because {gpu}"
        )


def _failure(source: Path, messages: str) -> BookError:
    refuse_other_encodings(messages, Path.cwd())
    sys.stderr.write(messages)
    if re.search(r"undefined reference to .curand", messages):
        return BookError(
            f"{source} calls cuRAND's host library, which takes --nvcc=-lcurand and a real GPU; "
            "the functions of curand_kernel.h also run on warpsim"
        )
    return BookError(f"{source} does not compile")


def _capture(command: list[str]) -> subprocess.CompletedProcess[str]:
    # The messages are matched, so they must not be translated.
    environment = os.environ | {"LANGUAGE": "en"}
    return subprocess.run(command, capture_output=True, errors="replace", env=environment)
