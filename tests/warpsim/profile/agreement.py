"""Holds warpsim's profile of ladders.cu to Nsight Compute's recording, and the manual to both."""

import argparse
import csv
import io
import json
import re
import subprocess
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

TOLERANCE = 0.05
# warpbook takes this for a failure if the recording is current, and else for a skip.
# An edited kernel may well disagree until a GPU has counted it again.
DISAGREES = 77
LADDERS = {"memory": "transpose", "reduction": "reduction", "matmul": "matmul"}
# The steps in which ptxas merges accesses. The recorded SASS must show just these.
MERGED = {"matmul shared_tiles"}
_ACCESSES = {
    "LDG": ("global", "read"),
    "STG": ("global", "write"),
    "LDS": ("shared", "read"),
    "STS": ("shared", "write"),
}
_WIDTHS = {"U8": 1, "S8": 1, "U16": 2, "S16": 2, "64": 8, "128": 16}


@dataclass
class Comparison:
    name: str
    ours: dict[str, int]
    theirs: dict[str, int]
    l1_conflicts: int
    """The hardware's counter, which also counts waits that are not the program's doing."""
    merges: list[str]

    def faults(self) -> list[str]:
        faults = [
            f"{self.name}: warpsim counts {self.ours[count]} {count}, Nsight Compute {recorded}"
            for count, recorded in self.theirs.items()
            if abs(self.ours[count] - recorded) > TOLERANCE * recorded
        ]
        if bool(self.merges) != (self.name in MERGED):
            shown = "; ".join(self.merges) or "no merged accesses"
            faults.append(f"{self.name}: MERGED disagrees with the SASS, which shows {shown}")
        return faults


def merges_in(kernel: dict[str, Any], sass: dict[str, Counter[str]]) -> list[str]:
    """Accesses that the GPU ran at a greater width than any of their kind in the PTX."""
    merges = []
    for stem, (space, kind) in _ACCESSES.items():
        ptx: Counter[int] = Counter()
        for access in (access for line in kernel["lines"] for access in line["accesses"]):
            if (access["space"], access["type"]) == (space, kind):
                ptx[access["size"]] += access["counts"]["requests"]
        for opcode, totals in sass.items():
            first, *modifiers = opcode.split(".")
            width = next((_WIDTHS[word] for word in modifiers if word in _WIDTHS), 4)
            if first == stem and ptx and width > max(ptx):
                merged = totals["executed"] * width // max(ptx)
                merges.append(
                    f"{merged:,} {space} {kind}s of {max(ptx)} bytes "
                    f"ran as {totals['executed']:,} {opcode}"
                )
    return merges


def compare(kernel: dict[str, Any], launches: list[dict[str, Any]]) -> Comparison:
    sass: dict[str, Counter[str]] = {}
    for launch in launches:
        for opcode, totals in launch["sass"].items():
            sass.setdefault(opcode, Counter()).update(totals)
    total = sum(sass.values(), Counter[str]())
    limits = [blocks for name, blocks in launches[0]["launch"].items() if "limit_" in name]
    namespace, _, rest = kernel["kernel"].removeprefix("void ").partition("::")
    step = kernel["name"] if namespace in LADDERS else re.sub(r"\(.*", "", rest)
    return Comparison(
        f"{LADDERS.get(namespace, namespace)} {step}",
        {
            **kernel["counts"],
            "launches": kernel["launches"],
            "blocks_per_sm": kernel["occupancy"][0]["blocks_per_sm"],
        },
        {
            "sectors": total["sectors"],
            "bank_conflicts": total["wavefronts"] - total["ideal_wavefronts"],
            "launches": len(launches),
            "blocks_per_sm": min(limits),
        },
        sum(launch["launch"]["l1_conflicts"] for launch in launches),
        merges_in(kernel, sass),
    )


def compare_all(warpsim: str, program: str, recording: Path) -> tuple[list[Comparison], set[str]]:
    """Also gives the kernels that only one side has."""
    with tempfile.NamedTemporaryFile() as profile:
        subprocess.run([warpsim, "--profile-json", profile.name, program], check=True)
        kernels = json.load(profile)["kernels"]
    recorded: dict[str, list[dict[str, Any]]] = {}
    for launch in map(json.loads, json.loads(recording.read_bytes())["output"]["stdout"]):
        recorded.setdefault(launch["kernel"], []).append(launch)
    paired = [kernel for kernel in kernels if kernel["mangled"] in recorded]
    unpaired = {kernel["mangled"] for kernel in kernels} ^ set(recorded)
    return [compare(kernel, recorded[kernel["mangled"]]) for kernel in paired], unpaired


def table(comparisons: list[Comparison]) -> str:
    text = io.StringIO()
    rows = csv.writer(text, lineterminator="\n")
    rows.writerow(["Step", "Sectors", "ncu", "Conflicts", "ncu", "L1 counter", "Merged by ptxas"])
    for one in comparisons:
        if one.name.split()[0] in LADDERS.values():
            counts = ("sectors", "bank_conflicts")
            numbers = [side[count] for count in counts for side in (one.ours, one.theirs)]
            cells = [f"{number:,}" for number in (*numbers, one.l1_conflicts)]
            rows.writerow([one.name, *cells, "; ".join(one.merges)])
    return text.getvalue()


def unnoticed(comparisons: list[Comparison]) -> list[str]:
    """The errors, each just too large, that the comparison lets pass."""
    missed = [] if comparisons else ["there is nothing to compare"]
    for real in comparisons:
        one = replace(real, ours=real.theirs, merges=["a merge"] * (real.name in MERGED))
        missed += one.faults()
        spoilt = {"merges": replace(one, merges=[] if one.merges else ["a merge"])}
        for count, recorded in one.theirs.items():
            error = int(TOLERANCE * recorded) + 1
            for wrong in (recorded - error, recorded + error):
                spoilt[f"{count} of {wrong}"] = replace(one, ours=one.ours | {count: wrong})
        missed += [f"{one.name}: {what} passes" for what, bad in spoilt.items() if not bad.faults()]
    return missed


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("warpsim")
    parser.add_argument("program")
    parser.add_argument("recording", type=Path)
    parser.add_argument("table", type=Path)
    parser.add_argument("--write", action="store_true", help="write the manual's table")
    parser.add_argument("--prove", action="store_true", help="show that the comparison can fail")
    arguments = parser.parse_args()
    comparisons, unpaired = compare_all(arguments.warpsim, arguments.program, arguments.recording)
    if arguments.write:
        arguments.table.write_text(table(comparisons))
    faults = [fault for one in comparisons for fault in one.faults()]
    faults += [f"{name} was either not recorded or not launched" for name in sorted(unpaired)]
    if arguments.prove:
        faults = unnoticed(comparisons)
    elif arguments.table.read_text() != table(comparisons):
        faults.append(f"{arguments.table} is out of date; build the target profile-agreement-table")
    if faults:
        print("\n".join(faults))
        sys.exit(DISAGREES)
    print(f"{len(comparisons)} kernels compared")
    for one in comparisons:
        for merge in one.merges:
            print(f"{one.name}: ptxas merged accesses: {merge}")


if __name__ == "__main__":
    main()
