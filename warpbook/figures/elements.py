"""Which thread touches which element of an array."""

from collections import Counter, defaultdict
from dataclasses import dataclass

from warpbook.errors import BookError
from warpbook.figures.svg import WIDTH, Canvas, Figure, hue, in_words, runs
from warpbook.figures.trace import Event, Launch, Place

MAX_ELEMENTS = 128
MAX_ROWS = 40
_LEFT, _CELL_HEIGHT, _ROW_HEIGHT = 80, 17, 23
_BLOCK_NAMES_HEIGHT, _LETTER_WIDTH = 10, 4.8
_VERBS = {"read": "read", "write": "write", "atomic": "update"}


@dataclass
class _Row:
    """Accesses that one line makes on the same trip through it."""

    verb: str
    place: Place | None
    cells: dict[int, list[tuple[int, int]]]
    """The blocks and threads that touch each element."""


def draw_elements(launch: Launch, array: str = "", block: int | None = None) -> Figure:
    by_array = defaultdict(list)
    for event in launch.accesses(array, block):
        by_array[event.array].append(event)
    rows = {name: _rows(events) for name, events in by_array.items()}
    touched = {element for group in rows.values() for row in group for element in row.cells}
    columns = range(min(touched), max(touched) + 1)
    row_count = sum(map(len, rows.values()))
    if len(columns) > MAX_ELEMENTS or row_count > MAX_ROWS:
        raise BookError(
            f"{len(columns)} elements in {row_count} rows are too many to draw (the limits are "
            f"{MAX_ELEMENTS} and {MAX_ROWS}); use a smaller run, :array: or :block:"
        )
    labels = [row.place.label for group in rows.values() for row in group if row.place]
    left = max(_LEFT, _LETTER_WIDTH * max(map(len, labels), default=0))
    pitch = min(24, max(12, (WIDTH - left - 2) / len(columns)))
    canvas = Canvas(max(WIDTH, left + pitch * len(columns) + 2))
    name_blocks = len({event.block for events in by_array.values() for event in events}) > 1
    y = 0.0
    for name, group in rows.items():
        canvas.text(0, y + 8, name, "strong code")
        for element in columns[:: 1 if pitch >= 16 else 2]:
            x = left + (element - columns.start + 0.5) * pitch
            canvas.text(x, y + 8, element, "middle muted small")
        y += 17
        for row in group:
            _draw_row(canvas, name, row, columns, left, pitch, y, name_blocks=name_blocks)
            y += _ROW_HEIGHT + _BLOCK_NAMES_HEIGHT * name_blocks
    summary = (
        f"The elements that {launch.name} touches in {', '.join(rows)}. Each row is one access, "
        "and each cell shows the index, within its block, of the thread that makes it."
    )
    return canvas.finish(y, summary)


def _rows(events: list[Event]) -> list[_Row]:
    rows: dict[object, _Row] = {}
    trips: Counter[object] = Counter()
    size = min(event.size for event in events)
    for event in events:
        if event.space == "shared" and event.block != events[0].block:
            continue  # every block has an array of its own
        for thread, offset in event.touches():
            line = (event.type, event.place)
            trips[line, event.block, thread] += 1
            key = (line, trips[line, event.block, thread])
            row = rows.setdefault(key, _Row(_VERBS[event.type], event.place, defaultdict(list)))
            for element in range(offset // size, (offset + event.size) // size):
                row.cells[element].append((event.block, thread))
    return [part for row in rows.values() for part in _split_where_blocks_overlap(row)]


def _split_where_blocks_overlap(row: _Row) -> list[_Row]:
    parts: list[_Row] = []
    for block in sorted({block for users in row.cells.values() for block, _ in users}):
        own = {
            e: mine
            for e, users in row.cells.items()
            if (mine := [u for u in users if u[0] == block])
        }
        free = next((part for part in parts if part.cells.keys().isdisjoint(own)), None)
        if free is None:
            parts.append(_Row(row.verb, row.place, own))
        else:
            free.cells.update(own)
    return parts


def _draw_row(
    canvas: Canvas,
    array: str,
    row: _Row,
    columns: range,
    left: float,
    pitch: float,
    y: float,
    *,
    name_blocks: bool,
) -> None:
    by_block = defaultdict(list)
    for element, users in row.cells.items():
        by_block[users[0][0]].append(element)
    clauses = [
        f"in block {block}, {in_words('thread', (t for e in elements for _, t in row.cells[e]))} "
        f"→ {in_words('element', elements)}"
        for block, elements in sorted(by_block.items())
    ]
    with canvas.step(f"{row.verb.capitalize()} {array}: {'; '.join(clauses)}.", row.place):
        canvas.text(0, y + 3, row.verb, "small")
        canvas.text(0, y + 14, row.place.label if row.place else "", "muted tiny")
        for element in columns:
            x = left + (element - columns.start) * pitch
            if users := row.cells.get(element, []):
                who = users[0][1] if len(users) == 1 else f"×{len(users)}"
                canvas.cell(x, y, pitch, _CELL_HEIGHT, who, hue(users[0][0]))
            else:
                canvas.rect(x, y, pitch, _CELL_HEIGHT, "cell empty")
        for block, elements in by_block.items() if name_blocks else ():
            for stretch in runs(elements):
                middle = left + (stretch.start - columns.start + len(stretch) / 2) * pitch
                words = f"block {block}" if len(stretch) * pitch > 36 else f"b{block}"
                canvas.text(middle, y + _CELL_HEIGHT + 6, words, "middle muted tiny")
