"""The thinking process itself: it answers pickled questions on standard input until that closes."""

import os
import pickle
import signal
import sys
from importlib import import_module
from random import Random
from typing import Any, NamedTuple

from companion.core.parts.standin import Budget, Decision, StandIn

NICENESS = 15


class ThinkingTask(NamedTuple):
    """A choice for a stand-in to make. `part` is the module name of its game's `standin` part."""

    part: str
    view: object
    level: str
    seconds: float
    seed: int


def answer(question: ThinkingTask) -> Decision:
    budget = Budget(question.seconds)
    standin: StandIn[Any, Any] = import_module(question.part)
    return standin.choose(question.view, question.level, budget, Random(question.seed))


def serve() -> None:
    """Answers tasks until the pipes close, which they do however the parent ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    try:
        while True:
            os.write(sys.stdout.fileno(), pickle.dumps(answer(pickle.load(sys.stdin.buffer))))
    except (EOFError, OSError, pickle.UnpicklingError):
        return
