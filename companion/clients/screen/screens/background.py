"""Calls that may block for seconds, which neither the screen's thread nor the table's can afford."""

import threading
from collections.abc import Callable
from contextvars import copy_context
from functools import partial
from typing import TypeVar

from companion.clients.screen.base_app import BaseApp
from companion.system.power import PowerError

Answer = TypeVar("Answer")
THREAD_NAME = "background"


def in_background(
    app: BaseApp,
    work: Callable[[], Answer],
    then: Callable[[Answer], object],
    refused: Callable[[], object] | None = None,
) -> None:
    """Runs a slow call to the machine on another thread.

    `then` hears the answer on the screen's thread. If the machine refuses, the screen says why.
    """

    def run() -> None:
        try:
            answer = work()
        except PowerError as error:
            app.post(partial(app.say, str(error)))
            if refused is not None:
                app.post(refused)
        except Exception as error:
            app.post(partial(app.handle_exception, error))
        else:
            app.post(partial(then, answer))

    threading.Thread(target=copy_context().run, args=(run,), name=THREAD_NAME, daemon=True).start()
