"""`boomtable fetch-voice`: downloads Piper's voice into the data folder."""

import argparse
import sys
from pathlib import Path

from companion.cli.commands.stored import to_read
from companion.cli.output import complain, say
from companion.core.failure import Failure
from companion.core.language import _
from companion.feedback.speech.download import download_voice
from companion.feedback.speech.voices import has_piper, piper_model
from companion.storage.settings import read_settings
from companion.system.service import stored_data_folder

_BAR_WIDTH = 30
_LOGGED_STEPS = 10


def run(args: argparse.Namespace) -> int:
    with to_read(args) as store:
        languages = args.languages or [read_settings(store.settings()).language]
    fetched = [_fetch(piper_model(stored_data_folder(args.data), language)) for language in languages]
    if not has_piper():
        complain(_("Piper, which speaks with it, is not installed. In the project’s folder, run: make voice"))
    return int(not all(fetched))


def _fetch(model: Path) -> bool:
    bar = _ProgressBar(model.stem)
    try:
        download_voice(model, bar.show)
    except Failure as failure:
        bar.end()
        complain(str(failure))
        return False
    bar.end()
    say(_("The voice {voice} is in {folder}.").format(voice=model.stem, folder=model.parent))
    return True


class _ProgressBar:
    """Redrawn in place on a terminal. A log gets a line for each tenth."""

    def __init__(self, title: str) -> None:
        self._title = title
        self._in_place = bool(sys.stderr and sys.stderr.isatty())
        self._step: int | None = None

    def show(self, done: int, total: int) -> None:
        share = done / total
        step = done >> 20 if self._in_place and share < 1 else -int(share * _LOGGED_STEPS)
        if step != self._step:
            self._step = step
            bar = "#" * int(share * _BAR_WIDTH)
            line = f"{self._title} [{bar:{_BAR_WIDTH}}] {share:4.0%} {done / 1e6:.0f} MB"
            print(line, end="\r" if self._in_place else "\n", file=sys.stderr, flush=True)

    def end(self) -> None:
        if self._in_place and self._step is not None:
            print(file=sys.stderr)
