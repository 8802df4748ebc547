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
    """`part` is the module name of a game's `standin` part."""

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
    """However the parent ends, the pipes close with it, and that ends this."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if sys.platform != "win32":
        os.nice(NICENESS)
    try:
        while True:
            os.write(sys.stdout.fileno(), pickle.dumps(answer(pickle.load(sys.stdin.buffer))))
    except (EOFError, OSError, pickle.UnpicklingError):
        return
