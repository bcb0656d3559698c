"""The `claim` directive: what the prose beside it says of a recording. It shows nothing."""

import ast
import operator
import re
import warnings
from collections.abc import Callable
from typing import Any

from docutils import nodes
from sphinx.application import Sphinx

from warpbook.errors import BookError, nearest
from warpbook.ladders.query import Query
from warpbook.ladders.timings import Ladder
from warpbook.pages.base import BookDirective, logger, run_evidence
from warpbook.pages.measured import number_after
from warpbook.runs.execute import has_match
from warpbook.runs.recording import SANITIZER_TOOLS, Recording


class Facts:
    """What a claim may ask of one recording."""

    def __init__(self, run_id: str, recording: Recording) -> None:
        self._run_id, self._recording = run_id, recording
        self._lines = recording.output.stdout + recording.output.stderr

    def number(self, label: str = "") -> float:
        return float(number_after(label, self._lines).replace(",", ""))

    def captured(self, pattern: str) -> float:
        found = re.search(pattern, "\n".join(self._lines), re.M)
        if found is None or not found.lastindex:
            raise BookError(f"'{pattern}' captures nothing in {self._run_id}")
        return float(found[1])

    def prints(self, pattern: str) -> bool:
        return has_match(pattern, self._lines)

    def reports(self, tool: str = "", pattern: str = "") -> bool:
        if tool and tool not in SANITIZER_TOOLS:
            raise BookError(f"unknown tool '{tool}'{nearest(tool, SANITIZER_TOOLS)}")
        if not self._recording.sanitizer:
            raise BookError(f"{self._run_id} is declared not to run under compute-sanitizer")
        said = [out for name, out in self._recording.sanitizer.items() if tool in ("", name)]
        return any(out.exit != 0 and has_match(pattern, out.stdout) for out in said)

    def speed(self, phrase: str) -> float:
        query, ladder = self._timings(phrase)
        timing = query.find(ladder)
        if query.other:
            return timing.times_faster_than(query.find(ladder, query.other))
        return timing.rate(timing.unit)

    def ms(self, phrase: str) -> float:
        query, ladder = self._timings(phrase)
        if query.other:
            raise BookError(f"ms takes one step, not '{phrase}'")
        return query.find(ladder).median_ms

    def _timings(self, phrase: str) -> tuple[Query, Ladder]:
        ladder = Ladder.parse(self._run_id, self._recording.output.stdout)
        return Query.parse(f"{self._run_id}: {phrase}"), ladder


_FACTS = [name for name in vars(Facts) if not name.startswith("_")]
_ARITHMETIC: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: operator.add,
    ast.Sub: operator.sub,
    ast.Mult: operator.mul,
    ast.Div: operator.truediv,
}
_COMPARISONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Lt: operator.lt,
    ast.LtE: operator.le,
    ast.Gt: operator.gt,
    ast.GtE: operator.ge,
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
}


class _Evaluation:
    """One claim. A value is None where it rests on a run that awaits a GPU."""

    def __init__(self, run_id: str, recording_of: Callable[[str], Recording | None]) -> None:
        self.run_id, self.recording_of = run_id, recording_of
        self.asked: dict[str, Any] = {}

    def value(self, node: ast.expr) -> Any:
        match node:
            case ast.Constant(int() | float() as number):
                return number
            case ast.UnaryOp(ast.Not(), operand):
                return self._apply(operator.not_, operand)
            case ast.BinOp(left, op, right) if type(op) in _ARITHMETIC:
                return self._apply(_ARITHMETIC[type(op)], left, right)
            case ast.Compare(left, ops, others) if all(type(op) in _COMPARISONS for op in ops):
                tests = [_COMPARISONS[type(op)] for op in ops]
                return self._apply(
                    lambda *values: all(map(operator.call, tests, values, values[1:])),
                    left,
                    *others,
                )
            case ast.Call(ast.Name(name), arguments, []):
                return self._ask(node, name, arguments, self.run_id)
            case ast.Call(ast.Name(name), arguments, [ast.keyword("run", run_id)]):
                return self._ask(node, name, arguments, _text(run_id))
        raise BookError(f"a claim cannot hold '{ast.unparse(node)}'")

    def _apply(self, function: Callable[..., Any], *operands: ast.expr) -> Any:
        values = [self.value(operand) for operand in operands]
        return None if None in values else function(*values)

    def _ask(self, call: ast.expr, name: str, arguments: list[ast.expr], run_id: str) -> Any:
        if name not in _FACTS:
            raise BookError(f"unknown function '{name}'{nearest(name, _FACTS)}")
        texts = [_text(argument) for argument in arguments]
        recording = self.recording_of(run_id)
        answer = recording and getattr(Facts(run_id, recording), name)(*texts)
        self.asked[ast.unparse(call)] = answer
        return answer


def _text(node: ast.expr) -> str:
    if isinstance(node, ast.Constant) and isinstance(node.value, str):
        return node.value
    raise BookError(f"an argument is a quoted text, not '{ast.unparse(node)}'")


def check_claim(claim: str, run_id: str, recording_of: Callable[[str], Recording | None]) -> None:
    evaluation = _Evaluation(run_id, recording_of)
    try:
        # Python only warns of a backslash that needs r"...".
        with warnings.catch_warnings(action="error"):
            holds = evaluation.value(ast.parse(claim, mode="eval").body)
    except SyntaxError as error:
        raise BookError(f"cannot read the claim '{claim}': {error.msg}") from None
    except (ArithmeticError, RecursionError, TypeError, ValueError, re.error) as error:
        raise BookError(f"cannot work out the claim '{claim}': {error}") from None
    if not evaluation.asked or not isinstance(holds, bool | None):
        raise BookError(f"'{claim}' claims nothing; compare what was recorded with something")
    if holds is False:
        found = "; ".join(
            f"{call} is {answer if isinstance(answer, bool) else format(answer, '.6g')}"
            for call, answer in evaluation.asked.items()
        )
        raise BookError(
            f"the recording of {run_id} contradicts '{claim}': {found}. "
            "Reword the text beside this claim, or record again"
        )


class Claim(BookDirective):
    required_arguments = 1
    has_content = True

    def build(self) -> list[nodes.Node]:
        if not self.content:
            raise BookError("a claim needs a blank line, and then a condition on each line")
        self._recording(self.arguments[0])
        for source, offset, line in self.content.xitems():
            try:
                if line.strip():
                    check_claim(line.strip(), self.arguments[0], self._recording)
            except BookError as error:
                logger.error("%s", error, location=f"{source}:{offset + 1}")
        return []

    def _recording(self, run_id: str) -> Recording | None:
        evidence = run_evidence(self.env, run_id)
        if not evidence.run.on_gpu:
            raise BookError(f"{run_id} is never recorded; assert its output with STDOUT")
        return evidence.recording


def setup(app: Sphinx) -> None:
    app.add_directive("claim", Claim)
