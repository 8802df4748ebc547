"""`boomtable doctor`: a line for each part of the machine, with the fix for what is wrong."""

import argparse
from pathlib import Path

from companion.cli.commands.stored import speak_as_set
from companion.cli.output import say
from companion.core.failure import Failure
from companion.core.game import Games
from companion.core.language import _, ngettext
from companion.storage.automatic_backup import backup_is_damaged
from companion.storage.database import ReadOnlyCopy
from companion.storage.history import replay_faults
from companion.storage.settings import Settings, read_settings
from companion.storage.store import Store
from companion.system.computer import Finding, Level
from companion.system.health import check_machine
from companion.system.service import stored_data_folder


def run(args: argparse.Namespace) -> int:
    data = stored_data_folder(args.data)
    saved_games, settings = check_saved_games(data, args.games)
    findings = [*check_machine(data, choice=args.panel, sound_card=settings.sound_card), saved_games]
    say(*report_lines(findings))
    return int(any(finding.level is Level.FAILURE for finding in findings))


def check_saved_games(data: Path, games: Games) -> tuple[Finding, Settings]:
    """Reads a copy, so it is safe while the table is open, and takes up the language that is set there."""
    try:
        store = Store(copy := ReadOnlyCopy(data, games), games)
    except Failure as failure:
        return Finding(_("Saved games"), Level.FAILURE, str(failure)), Settings()
    speak_as_set(store)
    return _verdict(store, copy.is_damaged or backup_is_damaged(data)), read_settings(store.settings())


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
