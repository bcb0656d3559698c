"""Which lines are wrong on purpose. A listing's :wrong: is the one place that says so."""

from typing import NamedTuple

from sphinx.environment import BuildEnvironment

from warpbook.pages.base import note, notes


class Mistake(NamedTuple):
    file: str
    first_line: int
    last_line: int
    reason: str
    chapter: str


def note_mistake(env: BuildEnvironment, file: str, lines: list[int], reason: str) -> None:
    reason = " ".join(reason.split()).removesuffix(".")
    note(env, "mistakes", Mistake(file, lines[0], lines[-1], reason, env.docname))


def mistakes(env: BuildEnvironment) -> list[Mistake]:
    return sorted({mistake for page in notes(env, "mistakes").values() for mistake in page})
