"""The `ladder-table` directive: every step and peer on one piece of work."""

from typing import ClassVar

from docutils import nodes
from docutils.parsers.rst import directives
from sphinx.util.typing import OptionSpec

from warpbook.ladders import wording
from warpbook.ladders.recorded import LadderDirective, grid, row
from warpbook.ladders.timings import Ladder, Timing
from warpbook.pages.markup import text_tag


class LadderTable(LadderDirective):
    option_spec: ClassVar[OptionSpec] = {
        **LadderDirective.option_spec,
        "shape": directives.unchanged_required,
    }

    def show(self, ladder: Ladder) -> list[nodes.Node]:
        timings = ladder.workload(self.options.get("case"), self.options.get("shape"))
        chosen = [ladder.step(timings, name)[0] for name in self.options.get("steps", [])]
        return _table(chosen or timings)


def _table(timings: list[Timing]) -> list[nodes.Node]:
    steps = [timing for timing in timings if not timing.peer]
    peers = [timing for timing in timings if timing.peer]
    unit = timings[0].unit
    fastest = min(timings, key=lambda timing: timing.median_ms)
    before = dict(zip(steps[1:], steps, strict=False))
    rows = []
    for timing in steps + peers:
        cells = [
            wording.three_figures(timing.rate(unit)),
            *(wording.ratio(timing.times_faster_than(peer)) for peer in peers),
            wording.ratio(timing.times_faster_than(before[timing])) if timing in before else "",
            wording.time(timing.median_ms),
            f"±{timing.spread:.1%}",
        ]
        line = row(timing.step, cells, "peer" * timing.peer)
        line["html"]["style"] = f"--bar: {timing.times_faster_than(fastest):.1%}"
        rows.append(line)
    heads = ["Step", unit, *(f"× {peer.step}" for peer in peers), "× previous", "Time", "Spread"]
    title = f"{timings[0].case}, {wording.shape(timings[0].shape)}"
    return [text_tag("p", "listing-caption", title), grid(f"Speeds for {title}", heads, rows)]
