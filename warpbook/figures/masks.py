"""Which lanes of a warp are active, line by line."""

from collections.abc import Callable, Iterator
from itertools import groupby, zip_longest

from warpbook.errors import BookError
from warpbook.figures.svg import WIDTH, Canvas, Figure, counted, in_words
from warpbook.figures.trace import WARP_SIZE, Launch, Place, lanes_of

MAX_ROWS = 48
_PITCH, _ROW_HEIGHT, _TOP, _CODE_COLUMNS = 5.5, 14, 16, 42
_LEFT = WIDTH - WARP_SIZE * _PITCH - 4


def _once_a_turn(places: list[Place]) -> Iterator[Place]:
    """The lines in order of arrival, repeated only when a loop comes round again.

    The optimiser hops between lines, so coming back to one proves nothing;
    making the same hop a second time does.
    """
    lines: set[Place] = set()
    hops: set[tuple[Place, Place | None]] = set()
    for place, following in zip_longest(places, places[1:]):
        if (place, following) in hops:
            lines, hops = set(), set()
        hops.add((place, following))
        if place not in lines:
            lines.add(place)
            yield place


def draw_masks(
    launch: Launch, source: Callable[[Place], str], block: int = 0, warp: int = 0
) -> Figure:
    visits = [
        (event.lanes, event.place)
        for event in launch.events
        if event.type == "line" and event.place and (event.block, event.warp) == (block, warp)
    ]
    rows = []
    for mask, group in groupby(visits, lambda visit: visit[0]):
        # The optimiser borrows braces for instructions that have no line of their own.
        places = [place for _, place in group if source(place).strip(" {}")]
        rows += [(mask, place) for place in _once_a_turn(places)]
    if not 0 < len(rows) <= MAX_ROWS:
        raise BookError(
            f"warp {warp} of {launch.name} takes {len(rows)} steps; 1 to {MAX_ROWS} can be drawn"
        )
    canvas = Canvas()
    canvas.text(_LEFT - 4, 7, "lane", "end muted tiny")
    for lane in (*range(0, WARP_SIZE, 8), WARP_SIZE - 1):
        canvas.text(_LEFT + (lane + 0.5) * _PITCH, 7, lane, "middle muted tiny")
    y, file = _TOP - _ROW_HEIGHT, ""
    for mask, place in rows:
        if place.file != file:
            file = place.file
            canvas.text(0, y + 5.5, file, "muted tiny")
            y += _ROW_HEIGHT
        active, code = lanes_of(mask), source(place).strip()
        with canvas.step(f"{place.label} is run by {in_words('lane', active)}.", place):
            canvas.text(14, y + 5.5, place.line, "end muted tiny")
            clipped = code if len(code) <= _CODE_COLUMNS else code[: _CODE_COLUMNS - 1] + "…"
            canvas.text(20, y + 5.5, clipped, "code tiny")
            for lane in range(WARP_SIZE):
                style = "value useful" if lane in active else "value unused"
                canvas.rect(_LEFT + lane * _PITCH + 0.5, y, _PITCH - 1, 11, style)
        y += _ROW_HEIGHT
    summary = (
        f"Warp {warp} of {launch.name} over {counted(len(rows), 'step')}, from top to bottom. "
        "A filled cell is a lane that runs that line; a hollow one sits it out."
    )
    return canvas.finish(y, summary)
