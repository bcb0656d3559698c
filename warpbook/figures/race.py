"""A race as two threads' timelines, before and after it is mended."""

from collections import defaultdict
from typing import NamedTuple

from warpbook.errors import BookError
from warpbook.figures.svg import WIDTH, Canvas, Figure
from warpbook.figures.trace import ACCESS_TYPES, Event, Launch, Place

_LEFT, _BOX_WIDTH, _BOX_HEIGHT, _TRACK_GAP, _PANEL_HEIGHT = 72, 126, 30, 62, 126
_HAZARDS = {
    (True, False): "read after write",
    (False, True): "write after read",
    (True, True): "write after write",
}


class Touch(NamedTuple):
    event: Event
    thread: int
    offset: int

    @property
    def writes(self) -> bool:
        return self.event.type != "read"


def draw_race(faulty: Launch, reported: set[Place], mended: Launch | None) -> Figure:
    """`reported` are the lines that `warpsim --check` named."""
    first, second = _racing_pair(faulty, reported)
    canvas = Canvas()
    threads = sorted((first.thread, second.thread))
    _draw_panel(canvas, 0, "As written", threads, [first, second])
    element = _element(first)
    summary = f"Threads {threads[0]} and {threads[1]} both use {element}, and nothing orders them."
    if mended:
        _draw_panel(canvas, _PANEL_HEIGHT, "Mended", threads, _same_pair(mended, first, second))
        summary += " In the mended kernel, a barrier stands between the two accesses."
    return canvas.finish(_PANEL_HEIGHT * (2 if mended else 1), summary)


def _element(touch: Touch) -> str:
    return f"{touch.event.array}[{touch.offset // touch.event.size}]"


def _is_barrier(event: Event) -> bool:
    return event.type in ("barrier", "syncwarp")


def _racing_pair(launch: Launch, reported: set[Place]) -> tuple[Touch, Touch]:
    """Two unordered accesses: if it can, of two warps, and with the read too early."""
    barriers: dict[tuple[int, int], int] = defaultdict(int)
    earlier: dict[object, list[Touch]] = defaultdict(list)
    pairs = []
    for event in launch.events:
        barriers[event.block, event.warp] += event.type == "barrier"
        if event.type not in ACCESS_TYPES or event.place not in reported:
            continue
        for thread, offset in event.touches():
            touch = Touch(event, thread, offset)
            others = earlier[event.block, barriers[event.block, event.warp], event.array, offset]
            rivals = [o for o in others[-64:] if o.thread != thread and (o.writes or touch.writes)]
            pairs += [(other, touch) for other in rivals]
            others.append(touch)
    if not pairs:
        raise BookError(
            f"the trace of {launch.name} has no race within a block at the lines reported"
        )

    def against_the_text(pair: tuple[Touch, Touch]) -> bool:
        return (pair[0].event.place or ()) > (pair[1].event.place or ())

    return max(pairs, key=lambda p: (p[0].event.warp != p[1].event.warp, against_the_text(p)))


def _same_pair(launch: Launch, *pair: Touch) -> list[Touch]:
    """The same threads' accesses in the mended kernel, and the barrier between them."""
    block, array, offset = pair[0].event.block, pair[0].event.array, pair[0].offset
    wanted = {(touch.thread, touch.event.type) for touch in pair}
    story: list[Touch] = []
    for event in launch.events:
        if event.block != block:
            continue
        if _is_barrier(event) and len(story) == 1 and story[0].thread in event.threads():
            story.append(Touch(event, story[0].thread, 0))
        elif event.array == array:
            for thread, at in event.touches():
                if at != offset or (thread, event.type) not in wanted:
                    continue
                if len(story) == 2 and thread != story[0].thread:
                    return [*story, Touch(event, thread, at)]
                story = [Touch(event, thread, at)]
    raise BookError(f"in {launch.name}, no barrier separates those accesses to {_element(pair[0])}")


def _draw_panel(
    canvas: Canvas, top: float, title: str, threads: list[int], story: list[Touch]
) -> None:
    tracks = {thread: top + 36 + row * _TRACK_GAP for row, thread in enumerate(threads)}
    canvas.text(0, top + 8, title, "strong")
    canvas.text(WIDTH - 2, top + 8, "order in this run →", "end muted small")
    for thread, y in tracks.items():
        canvas.text(0, y - 6, f"thread {thread}", "small")
        canvas.text(
            0,
            y + 6,
            f"warp {story[[t.thread for t in story].index(thread)].event.warp}",
            "muted small",
        )
        canvas.line(_LEFT, y, WIDTH - 2, y, "rule")
    first, last = story[0], story[-1]
    start, end = _LEFT + 8 + _BOX_WIDTH, WIDTH - 12 - _BOX_WIDTH
    middle, between = (start + end) / 2, top + 36 + _TRACK_GAP / 2
    ordered = len(story) > 2
    canvas.line(
        start, tracks[first.thread], end, tracks[last.thread], "order" if ordered else "no-order"
    )
    words = (
        _HAZARDS[first.writes, last.writes] + ", always"
        if ordered
        else "no order: either may come first"
    )
    canvas.text(middle - 14, between, words, "end strong small")
    for touch in story:
        place = touch.event.place
        line = place.label if place else ""
        if _is_barrier(touch.event):
            with canvas.step(f"{title}: both threads wait at the barrier.", place):
                canvas.rect(middle - 2, top + 20, 4, _TRACK_GAP + 32, "barrier")
                canvas.text(middle, top + 10, f"barrier, {line}", "middle small")
            continue
        action = f"{'writes' if touch.writes else 'reads'} {_element(touch)}"
        x, y = start - _BOX_WIDTH if touch is first else end, tracks[touch.thread]
        with canvas.step(f"{title}: thread {touch.thread} {action}.", place):
            canvas.rect(
                x, y - _BOX_HEIGHT / 2, _BOX_WIDTH, _BOX_HEIGHT, f"cell hue-{int(touch.writes)}"
            )
            canvas.text(x + _BOX_WIDTH / 2, y - 6, action, "middle on-cell code small")
            canvas.text(x + _BOX_WIDTH / 2, y + 7, line, "middle on-cell tiny")
