"""Names the lines that keep a right answer over an exercise's limits."""

from pathlib import Path

from warpbook.runs.profile import Line, Profile

_LINES_NAMED = 2
# The profile's causes for the limits that go by another name.
_CAUSES = {
    "sectors_per_request": "sectors",
    "conflicts_per_request": "bank_conflicts",
    "global_atomics": "atomics",
}


def lines_to_blame(profile: Profile, exceeded: list[str], root: Path) -> list[str]:
    lines = [line for kernel in profile.kernels for line in kernel.lines if line.file]
    return [text for limit in exceeded for text in _blame(lines, limit, root)]


def _blame(lines: list[Line], limit: str, root: Path) -> list[str]:
    cause = _CAUSES.get(limit, limit)
    count = cause if limit.endswith("_per_request") else limit
    # Where nothing is wasted, the kernel just does too much of it.
    counted = [line for line in lines if line.counts.get(count)]
    suspects = [line for line in counted if line.waste(cause)] or counted
    suspects.sort(key=lambda line: (line.waste(cause), line.counts[count]), reverse=True)
    # Each instance of a template has the same lines.
    worst: dict[tuple[str, int], Line] = {}
    for line in suspects:
        worst.setdefault((line.file, line.line), line)
    texts = []
    for line in list(worst.values())[:_LINES_NAMED]:
        texts.append(f"{line.file.removeprefix(f'{root}/')}:{line.line}: {line.code}")
        share = f"Its {count.replace('_', ' ')}: {line.counts[count]:,}."
        texts += [f"  {sentence}" for sentence in line.sentences(cause) or [share]]
    return texts
