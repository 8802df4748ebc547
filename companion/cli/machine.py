"""The commands that look after the machine: `doctor` and `fetch-voice`."""

import argparse
import sys
from pathlib import Path

from companion.cli.output import complain, say
from companion.cli.stored import speak_as_set, to_read
from companion.core import Failure
from companion.core.game import Games
from companion.core.language import _, ngettext
from companion.feedback.voice_download import download_voice
from companion.feedback.voices import has_piper, piper_model
from companion.storage.automatic_backup import backup_is_damaged
from companion.storage.history import replay_faults
from companion.storage.model import Settings, read_settings
from companion.storage.store import Store
from companion.system.computer import Finding, Level
from companion.system.health import check_machine
from companion.system.service import stored_data_folder

_BAR_WIDTH = 30
_LOGGED_STEPS = 10


def doctor(args: argparse.Namespace) -> int:
    """Prints a line for each part of the machine, with the fix for what is wrong."""
    data = stored_data_folder(args.data)
    saved_games, settings = check_saved_games(data, args.games)
    findings = [*check_machine(data, choice=args.panel, sound_card=settings.sound_card), saved_games]
    say(*report_lines(findings))
    return int(any(finding.level is Level.FAILURE for finding in findings))


def check_saved_games(data: Path, games: Games) -> tuple[Finding, Settings]:
    """Reads a copy, so it is safe while the table is open, and takes up the language that is set there."""
    try:
        store = Store.read_only_copy(data, games)
    except Failure as failure:
        return Finding(_("Saved games"), Level.FAILURE, str(failure)), Settings()
    speak_as_set(store)
    return _verdict(store, store.is_damaged or backup_is_damaged(data)), read_settings(store.settings())


def _verdict(store: Store, damaged: bool) -> Finding:
    subject = _("Saved games")
    if damaged:
        fix = _("The table mends it when it next starts.")
        return Finding(subject, Level.WARNING, _("The database is damaged."), fix)
    if faults := replay_faults(store):
        seen = ngettext("{count} game does not replay.", "{count} games do not replay.", len(faults))
        fix = _("Nothing was changed. Upgrade Boomtable, or report it with a backup.")
        return Finding(subject, Level.WARNING, f"{seen.format(count=len(faults))} ({faults[0]})", fix)
    if store.notices:
        return Finding(subject, Level.WARNING, " ".join(store.notices))
    return Finding(subject, Level.OK, _("They can be read."))


def report_lines(findings: list[Finding]) -> list[str]:
    subjects = max(len(finding.subject) for finding in findings)
    levels = max(len(finding.level.word) for finding in findings)
    return [
        f"{subject:{subjects}}  {level.word:{levels}}  {seen} {fix}".rstrip()
        for subject, level, seen, fix in findings
    ]


def fetch_voice(args: argparse.Namespace) -> int:
    """Downloads Piper's voices into the data folder."""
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
