"""Runs inside the product, between samples: it lays scenes and says what is on screen."""

import threading
import time
from concurrent.futures import Future
from functools import wraps

from kivy.app import App
from kivy.core.window import Window

from companion.bots.thinker import Errand, ProcessThinker
from companion.engine.commands import GO_ON, Choose, NewGame, Play, PutAside
from tests.benchmarks.speed.probe import PATIENCE
from tests.benchmarks.speed.scenes import Sight
from tests.slow.screen.leftovers import living_widgets

_unanswered = []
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


def _engine():
    return running()._engine


on_screen = _run_by(lambda job: running().post(job))
on_table = _run_by(lambda job: _engine().worker.submit(job))


def _request(command):
    refusal = _engine().request(command)
    assert refusal is None, refusal


def lay(setup, moves=()):
    _request(NewGame(setup, None, tuple(moves)))


def play(move):
    """Returns each beat with the moment that it is due."""
    _request(Play(move, _engine().state.revision))
    live, script = _engine().state.live, []
    moment = live.since
    for beat in live.beats:
        script.append((moment, beat))
        moment += beat.seconds
    return script


def go_on():
    _request(Choose(GO_ON, _engine().state.revision))


def put_aside():
    _request(PutAside())


@on_table
def _drop_beats(app):
    if _engine().state.live:
        _engine()._publish(_engine().state.settled().with_game(beats=(), locked=(0.0, 0.0)))
    app.buttons.player.stop()


@on_screen
def _cut_short(app):
    if animator := getattr(app.screen, "animator", None):
        animator.cut_short()


def end_performance():
    """Waiting out each move's animation and cues would take minutes."""
    _drop_beats()
    _cut_short()


@on_screen
def show_result(app):
    app.restart_at("result")


def play_slowly(move, seconds):
    """Returns as soon as the move's commit, which will take that much longer, has begun."""
    store, begun = _engine().store, threading.Event()

    def slow_commit(changes):
        del store.commit
        begun.set()
        time.sleep(seconds)
        store.commit(changes)

    store.commit = slow_commit
    _engine().submit(Play(move, _engine().state.revision))
    assert begun.wait(PATIENCE)


@on_table
def think(_app, task):
    """Sets the stand-ins' process to work, as their turn would."""
    thinker = _engine().thinker = _engine().thinker or ProcessThinker()
    _unanswered.append(task)
    thinker.ask(Errand(task, then=lambda _choice: _unanswered.pop(), wanted=lambda: True))


def is_thinking():
    return bool(_unanswered)


@on_screen
def _look(app):
    game, where = app.view.game, app.visit.name
    if game is None or where != "table":
        return Sight(where)
    taps, colour_keys = {}, []
    for key in app.screen.board.offer_keys():
        offer = key.offer
        if offer and offer.move and not (offer.why or offer.choices or offer.question) and key.width > 1:
            x, y = key.to_window(*key.center)
            taps[offer.move] = round(x), round(Window.height - y)
            colour_keys += [offer.colour_key] * bool(offer.colour_key)
    return Sight(where, game.moves, game.turn, bool(game.wait), taps, colour_keys, game.clock)


def look():
    """Looks once the table has caught up, and the screen with it."""
    _engine().worker.wait()
    return _look()


@on_screen
def rest(app):
    """Slows the loop, as after a long think."""
    app.timeline._brisk.finish()
    app.timeline.tick()


@on_screen
def draw(_app):
    Window.canvas.ask_update()


@on_screen
def keep_redrawing(app, seconds):
    app.timeline.tween(seconds, lambda _share: Window.canvas.ask_update())


@on_screen
def census(_app):
    _engine().store.automatic_backup.wait()
    return len(living_widgets()), threading.active_count()


def is_making_speech():
    """The voice is started by the screen's first frame, on the table's thread."""
    _look()
    _engine().worker.wait()
    return any(thread.name == "speech" for thread in threading.enumerate())
