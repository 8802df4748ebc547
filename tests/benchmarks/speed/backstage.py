"""Runs inside the product, between samples: it lays scenes and says what is on screen."""

import threading
import time
from concurrent.futures import Future
from functools import wraps

from kivy.app import App
from kivy.clock import Clock
from kivy.core.window import Window

from companion.bots.thinker import Errand, ProcessThinker
from companion.clients.screen.widgets.key import Tappable
from companion.core.move import Move
from companion.storage.model import PlayedMove
from tests.benchmarks.speed.probe import PATIENCE
from tests.benchmarks.speed.scenes import Sight
from tests.slow.screen.leftovers import living_widgets

_answered = threading.Event()
running = App.get_running_app


def _run_by(submit):
    def decorate(job):
        @wraps(job)
        def call(*arguments):
            outcome = Future()

            def run():
                try:
                    outcome.set_result(job(running(), *arguments))
                except Exception as error:
                    outcome.set_exception(error)

            submit(run)
            return outcome.result(PATIENCE)

        return call

    return decorate


on_screen = _run_by(lambda job: running().post(job))
on_table = _run_by(lambda job: running()._engine.worker.submit(job))


@on_table
def lay(app, setup, moves=(), seats=None):
    app._engine.table.start(setup, seats, moves)


@on_table
def play(app, move):
    """Returns each beat with the moment that it is due."""
    table = app._engine.table
    table.play(PlayedMove(move))
    moment, script = table.now.since, []
    for beat in table.now.beats:
        script.append((moment, beat))
        moment += beat.seconds
    return script


@on_table
def end_performance(app):
    app._engine.table.draft(None)


@on_table
def forget_explosion(app):
    """Buttons do nothing during one, and waiting each out would take minutes."""
    app.arcade.presses.locked = (0.0, 0.0)


@on_table
def put_aside(app):
    app._engine.table.put_aside()


@on_table
def slow_commits(app, seconds):
    database = app._engine.store.database
    commit = database.commit

    def slow_commit(rows):
        time.sleep(seconds)
        commit(rows)

    database.commit = slow_commit


@on_table
def think(app, question):
    """Set the stand-ins' process to work, as their turn would."""
    stand_ins = app._engine.stand_ins
    stand_ins.thinker = stand_ins.thinker or ProcessThinker()
    _answered.clear()
    stand_ins.thinker.ask(Errand(question, then=lambda _choice: _answered.set(), wanted=lambda: True))


def finish_thinking():
    """Says whether the answer was still to come."""
    thinking = not _answered.is_set()
    _answered.wait(PATIENCE)
    return thinking


@on_table
def wait_for_table(_app):
    """Returns once the table has done all that it was given."""


@on_screen
def look(app):
    keys = {}
    for widget in (app.shell.sheet or app.screen).walk(restrict=True):
        if isinstance(widget, Tappable) and isinstance(widget.meaning, Move) and widget.width > 1:
            x, y = widget.to_window(*widget.center)
            if not widget.why:
                keys[widget.meaning] = round(x), round(Window.height - y)
    now = app._engine.table.now
    where = type(app.screen).__module__.rpartition(".")[2]
    if now is None:
        return Sight(where)
    press, hold, _ = now.button_actions(now.turn, time.monotonic()) if now.turn else (None, None, 0)
    return Sight(where, now.position.number, now.turn, keys, bool(press and not hold), now.draft is not None)


@on_screen
def rest(app):
    """As after a long think."""
    app.timeline._brisk.finish()
    app.timeline.tick()


@on_screen
def draw(_app):
    Window.canvas.ask_update()


@on_screen
def keep_redrawing(app, seconds):
    app.shell.dimmer.stir()
    redraw = Clock.schedule_interval(lambda _dt: Window.canvas.ask_update(), 0)
    Clock.schedule_once(lambda _dt: redraw.cancel(), seconds)


@on_screen
def census(app):
    app._engine.store.database.automatic_backup.wait()
    return len(living_widgets()), threading.active_count()


def is_making_speech():
    return any(thread.name == "speech" for thread in threading.enumerate())
