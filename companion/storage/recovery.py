"""What a data folder truly holds: its database if that is sound, or the newest sound copy of each row."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from companion.core.game import Games
from companion.core.language import N_, _, ngettext
from companion.storage import files
from companion.storage.reading import Reading, read, state_of
from companion.storage.rows import Contents, GameRow, Row, StoreState, is_sound, new_id
from companion.storage.sqlite import FAULTS, FORMAT

Notice = Callable[[], str]
"""Something to tell the players. The words come later, once their language is known."""


def notice(sentence: str, **values: object) -> Notice:
    return lambda: _(sentence).format(**values)


ALL_RECOVERED = notice(N_("The saved data was damaged, and all of it was recovered."))
KEPT_ASIDE = notice(N_("What was damaged is kept in the data folder, in “{folder}”."), folder=files.ASIDE)
_MOVES_MISSING = notice(
    N_("The last moves may be missing from the saved data. Check them against the table.")
)
_BROUGHT_UP_TO_DATE = notice(
    N_("The saved data was older than its automatic backup, and was updated from it. Check its last moves.")
)
_OTHER_BACKUP = notice(
    N_(
        "The saved data was replaced, and its automatic backup has other play in it."
        " That backup goes to “{folder}”, and “boomtable restore” can add its games."
    ),
    folder=files.ASIDE,
)


class Found(NamedTuple):
    """A folder's data. `is_current` says that the database holds just that, in the present format."""

    contents: Contents
    notices: Sequence[Notice] = ()
    is_damaged: bool = False
    is_current: bool = False


class Expected(NamedTuple):
    """What a folder's other files say of its database."""

    backup: StoreState | None
    revisions: Mapping[str, int]

    @classmethod
    def of(cls, folder: Path) -> "Expected":
        return cls(state_of(folder / files.AUTOMATIC_BACKUP), files.last_commit(folder))

    def is_reached_by(self, state: StoreState) -> bool:
        return self.revisions.get(state.identity, 0) <= state.revision

    def is_met_by(self, state: StoreState) -> bool:
        return _is_behind(self.backup, state) and self.is_reached_by(state)


def read_folder(folder: Path, games: Games) -> Found:
    """Reads a folder, and changes no file. Raises `NewerData`, or one of `FAULTS`."""
    path = folder / files.DATABASE
    backups = [folder / name for name in (files.AUTOMATIC_BACKUP, *files.OLDER_BACKUPS)]
    expected = Expected.of(folder)  # first, since an open table moves all its files on
    live = read(path)
    if live.is_sound and live.format == FORMAT and expected.is_met_by(live.contents.state):
        return Found(live.contents, is_current=True)
    copies = []
    for backup in filter(Path.exists, backups):
        with suppress(*FAULTS):
            copies.append(read(backup))
    if not copies and not path.exists():
        return Found(Contents())
    if live.format < FORMAT:
        return _migrated(path, live, copies, games)
    found = _reconciled(live, copies)
    if not expected.is_reached_by(found.contents.state):
        found = found._replace(notices=[*found.notices, _MOVES_MISSING])
    return _committed(found)


def _is_behind(backup: StoreState | None, live: StoreState) -> bool:
    """Says whether a backup looks like an earlier copy of the database, as it should."""
    if backup is None or backup == live:
        return True
    return backup.identity == live.identity and backup.revision < live.revision


def _committed(found: Found, rows: Iterable[Row] = ()) -> Found:
    """Gives what was put together a state of its own, above every revision that has been used."""
    contents = found.contents
    contents.state = contents.state._replace(revision=max((row.revision for row in contents), default=0))
    contents.change(rows)
    return found


def _migrated(path: Path, live: Reading, copies: list[Reading], games: Games) -> Found:
    from companion.storage import migrations

    own = (copy for copy in copies if copy.contents.state.identity == live.contents.state.identity)
    spare = next((copy.contents for copy in own if copy.format == live.format), Contents())
    if mends := migrations.mends(live.contents, live.format, live.is_sound, spare, games):
        live = live._replace(contents=Contents([*live.contents, *mends]), is_sound=False)
    found = _reconciled(live, copies)
    if migrations.log_is_cut_short(path):
        found = found._replace(notices=[_MOVES_MISSING], is_damaged=True)
    return _committed(found, migrations.upgrades(found.contents, live.format))


def _reconciled(live: Reading, copies: list[Reading]) -> Found:
    """A sound database is never overruled: a backup may only take it further along the same line."""
    if not live.is_sound:
        return _salvaged(live, copies)
    ours = live.contents
    spare = next((copy for copy in copies if copy.contents.state.identity), None)
    if spare is None or _is_behind(spare.contents.state, ours.state):
        return Found(ours)
    if spare.is_sound and all(_leads_to(row, spare.contents, ours.state) for row in ours):
        return Found(spare.contents, [_BROUGHT_UP_TO_DATE])
    ours.state = ours.state._replace(identity=new_id())  # so that no backup of the other line mends this one
    return Found(ours, [_OTHER_BACKUP])


def _leads_to(row: Row, backup: Contents, state: StoreState) -> bool:
    later = backup.version_of(row)
    if later is None or later.revision <= state.revision:
        return later == row
    if isinstance(row, GameRow) and isinstance(later, GameRow):
        return bool(later.game) and later.spelled().startswith(row.spelled())
    return backup.state.identity == state.identity


def _salvaged(live: Reading, copies: list[Reading]) -> Found:
    identity = next(filter(None, (copy.contents.state.identity for copy in (live, *copies))), "")
    copies = [copy for copy in copies if copy.contents.state.identity in (identity, "")]
    every = [live, *copies]
    best = _newest(row for copy in every for row in copy.contents)
    best = _newest([*best, *_patched([row for copy in every for row in copy.garbled], best)])
    if live.contents.state == best.state and best.total == best.state.total != 0:
        return Found(best, [ALL_RECOVERED], is_damaged=True)
    count = len(best.history())
    notices = [_rebuilt(count, from_backup=any(copy.contents.games for copy in copies))]
    if count and (lost := {row.id for row in live.garbled} - set(best.games)):
        notices.append(_lost(len(lost)))
    return Found(best, notices, is_damaged=True)


def _newest(rows: Iterable[Row]) -> Contents:
    """Keeps of each row the highest revision, and of equals the first given."""
    return Contents(sorted(rows, key=lambda row: row.revision, reverse=True)[::-1])


def _patched(garbled: list[GameRow], best: Contents) -> Iterator[GameRow]:
    """An older copy may still have the part that was hit. The checksum says whether it had."""
    for row in garbled:
        if older := best.game(row.id):
            parts = older._asdict()
            if isinstance(row.moves, str):
                parts["moves"] = older.moves + row.moves[len(older.moves) :]
            yield from filter(is_sound, (row._replace(**{field: parts[field]}) for field in parts))


def _rebuilt(games: int, from_backup: bool) -> Notice:
    def sentence() -> str:
        if not games:
            return _("The saved data was damaged, and no game could be recovered from it.")
        if from_backup:
            return ngettext(
                "The saved data was damaged. {count} game was recovered with the automatic backup;"
                " check its last moves.",
                "The saved data was damaged. {count} games were recovered with the automatic backup;"
                " check the last moves.",
                games,
            ).format(count=games)
        return ngettext(
            "The saved data was damaged. {count} game was recovered from it.",
            "The saved data was damaged. {count} games were recovered from it.",
            games,
        ).format(count=games)

    return sentence


def _lost(games: int) -> Notice:
    return lambda: ngettext(
        "{count} saved game was too damaged to open.", "{count} saved games were too damaged to open.", games
    ).format(count=games)
