"""Decides where each function of a file ran, and which of its lines were never compiled."""

from collections.abc import Iterator

from warpbook.evidence import Stretch, Verdict
from warpbook.pipeline.witnesses import Witness, first_line_inside, functions_of
from warpbook.source.brackets import flatten
from warpbook.source.outline import LAMBDA


def judge_file(witnesses: list[Witness]) -> Verdict:
    """For lines outside any function."""
    local = [witness for witness in witnesses if witness.local]
    return _verdict(local, [witness for witness in witnesses if not witness.local], is_seen=True)


def judge_functions(name: str, witnesses: list[Witness]) -> Iterator[Stretch]:
    for function in functions_of(name, witnesses):
        local = [witness for witness in witnesses if witness.ran_locally(name, function)]
        others = [witness for witness in witnesses if witness.may_run_on_gpu(name, function)]
        line = first_line_inside(function)
        # The counts of a GPU's run cannot tell a one-line lambda from the statement round it.
        shares_line = line == function.body.line and any(
            witness.local and line in witness.local.ran.get(name, []) for witness in witnesses
        )
        if function.side == "device" or (function.name == LAMBDA and shares_line):
            line = 0
        kind = "the kernel " if function.side == "kernel" else ""
        verdict = _judge(name, line, local, others)
        yield Stretch(kind + function.name, function.first_line, function.last_line, verdict)


def judge_branches(name: str, witnesses: list[Witness]) -> Iterator[Stretch]:
    """The parts of host functions that ran here, to which no run here came."""
    for function in functions_of(name, witnesses):
        local = [witness for witness in witnesses if witness.ran_locally(name, function)]
        if function.side != "host" or not local:
            continue
        unreached: list[int] = []
        for line in sorted({word.line for word in flatten([function.body])}):
            if not any(line in witness.local_usage.lines[name] for witness in local):
                unreached.append(line)
            elif unreached:
                first = unreached[0]
                others = [w for w in witnesses if not w.local and first in w.gpu_usage.lines[name]]
                yield Stretch(function.name, first, unreached[-1], _judge(name, first, [], others))
                unreached = []


def dropped_lines(name: str, witnesses: list[Witness]) -> list[int]:
    """Those that no program kept for the side on which they would run, and then ran."""
    dropped: list[set[int]] = []
    anywhere = {line for witness in witnesses for side in witness.dropped(name) for line in side}
    for witness in witnesses if anywhere else []:
        host, device = witness.dropped(name)
        gone = host & device
        for function in witness.functions(name):
            if function.side != "either":
                gone |= (host if function.side == "host" else device).intersection(function.lines)
            if not (witness.ran_locally(name, function) or witness.may_run_on_gpu(name, function)):
                gone |= anywhere.intersection(function.lines)
        dropped.append(gone)
    return sorted(set.intersection(*dropped)) if dropped else []


def _judge(name: str, line: int, local: list[Witness], others: list[Witness]) -> Verdict:
    """`others` may have come to the host's `line` on a GPU, and their counts say if they did."""
    seen = [witness for witness in others if line in witness.gpu_usage.reached[name]]
    return _verdict(local, seen, is_seen=True) if local or seen else _verdict([], others)


def _verdict(local: list[Witness], others: list[Witness], *, is_seen: bool = False) -> Verdict:
    on_gpu = [witness for witness in local + others if witness.evidence.run.on_gpu]
    places = {witness.local_place for witness in local}
    places.update(gpu for witness in on_gpu for gpu in witness.gpus())
    if len(places) > 1:
        places.discard("the CPU")
    return Verdict(
        sorted(places, reverse=True),
        awaits_gpu=bool(on_gpu) and not any(witness.evidence.recording for witness in on_gpu),
        needs_gpu=not local and bool(on_gpu) and all(w.evidence.run.gpu_only for w in on_gpu),
        is_seen=is_seen,
    )
