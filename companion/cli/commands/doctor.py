"""`boomtable doctor`: a line for each part of the machine, with the fix for what is wrong."""

import argparse
from contextlib import closing
from pathlib import Path

from companion.cli.commands.stored import speak_as_set
from companion.cli.output import say
from companion.core.failure import Failure
from companion.core.game import Games
from companion.core.language import _, ngettext
from companion.storage.history import count_not_replaying
from companion.storage.recovery.automatic_backup import backup_is_damaged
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
        with closing(Store.read_only_copy(data, games)) as store:
            speak_as_set(store)
            damaged = bool(store.notices) or backup_is_damaged(data)
            return _verdict(damaged, count_not_replaying(store)), read_settings(store.settings())
    except Failure as failure:
        return Finding(_("Saved games"), Level.FAILURE, str(failure)), Settings()


def _verdict(damaged: bool, failing: int) -> Finding:
    subject = _("Saved games")
    if damaged:
        fix = _("The table mends it when it next starts.")
        return Finding(subject, Level.WARNING, _("The database is damaged."), fix)
    if failing:
        seen = ngettext("{count} game does not replay.", "{count} games do not replay.", failing)
        fix = _("Nothing was changed. Upgrade Boomtable, or report it with a backup.")
        return Finding(subject, Level.WARNING, seen.format(count=failing), fix)
    return Finding(subject, Level.OK, _("They can be read."))


def report_lines(findings: list[Finding]) -> list[str]:
    subjects = max(len(finding.subject) for finding in findings)
    levels = max(len(finding.level.word) for finding in findings)
    return [
        f"{subject:{subjects}}  {level.word:{levels}}  {seen} {fix}".rstrip()
        for subject, level, seen, fix in findings
    ]
