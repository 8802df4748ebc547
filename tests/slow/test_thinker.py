import os
import signal
import subprocess
import sys
from contextlib import closing
from queue import SimpleQueue

import pytest

from companion.bots import STRONG, ThinkingTask
from companion.bots.thinker import Errand, ProcessThinker
from companion.core.parts.standin import standin_of
from companion.games import GAMES
from tests.cli.terminal import ROOT
from tests.harness import InlineThinker

RACE = GAMES["race"]
OPENING = RACE.opening(RACE.setup(("Ana", "Bo")))
QUESTION = ThinkingTask("companion.games.race.standin", standin_of(RACE).view(OPENING, 1), STRONG, 0, 1)

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="uses POSIX signals or priorities")


def answer_from(thinker, question=QUESTION):
    answers = SimpleQueue()
    thinker.ask(Errand(question, answers.put, lambda: True))
    return answers.get(timeout=60)


@pytest.fixture
def thinker():
    with closing(ProcessThinker()) as thinker:
        yield thinker


def test_one_process_starts_when_first_needed_and_ends_on_closing(thinker):
    assert thinker.worker.process is None
    assert answer_from(thinker) == answer_from(InlineThinker())
    process = thinker.worker.process
    answer_from(thinker)
    assert thinker.worker.process is process
    thinker.close()
    assert process.poll() is not None


@posix_only
def test_it_runs_at_low_priority_and_outlives_a_ctrl_c(thinker):
    answer_from(thinker)
    process = thinker.worker.process
    assert os.getpriority(os.PRIO_PROCESS, process.pid) >= min(19, os.nice(0) + 10)
    process.send_signal(signal.SIGINT)
    answer_from(thinker)
    assert thinker.worker.process is process


def test_a_dead_process_is_replaced(thinker):
    expected = answer_from(thinker)
    first = thinker.worker.process
    first.kill()
    assert answer_from(thinker) == expected
    assert thinker.worker.process not in (None, first)


@posix_only
def test_a_frozen_process_is_given_up_on(monkeypatch):
    monkeypatch.setattr("companion.bots.thinker.PATIENCE", 1.0)
    with closing(ProcessThinker()) as thinker:
        while thinker.worker.process is None:  # on a busy machine, even starting can take that long
            expected = answer_from(thinker)
        frozen = thinker.worker.process
        frozen.send_signal(signal.SIGSTOP)
        assert answer_from(thinker) == expected
        assert frozen.poll() is not None


def test_if_no_process_will_start_there_is_still_a_move(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "executable", str(tmp_path / "missing"))
    with closing(ProcessThinker()) as thinker:
        assert answer_from(thinker).move in RACE.rules.legal(OPENING.state)


def test_a_question_that_nobody_wants_is_not_put(thinker):
    unwanted = []
    thinker.ask(Errand(QUESTION._replace(seconds=600), unwanted.append, lambda: False))
    answer_from(thinker)
    assert not unwanted


PARENT = """
import os
print("main ran", flush=True)
from tests.slow.test_thinker import *
thinker = ProcessThinker()
answer_from(thinker)
os.environ["PYTHONPROFILEIMPORTTIME"] = "1"
thinker.worker.process.kill()
answer_from(thinker)
os._exit(0)
"""


def test_it_loads_neither_kivy_nor_its_parent_and_dies_with_it(tmp_path):
    """The process shares its parent's standard error, so reading that to its end shows that both are gone."""
    (tmp_path / "parent.py").write_text(PARENT)
    (tmp_path / "random.py").write_text("raise SystemExit('the working directory was on the path')")
    environment = {**os.environ, "PYTHONPATH": str(ROOT)}
    command = [sys.executable, "-P", "parent.py"]
    ran = subprocess.run(command, cwd=tmp_path, env=environment, capture_output=True, text=True, timeout=60)
    assert ran.stdout == "main ran\n"
    assert "companion.games.race.rules" in ran.stderr
    assert not any(word in ran.stderr for word in ("kivy", "companion.engine", "Traceback"))
