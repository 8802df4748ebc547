"""The games and settings in a data folder."""

import json
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from companion.core.game import Games
from companion.core.position import AnyPosition
from companion.core.setup import Setup
from companion.store import files, mending, notices, rows
from companion.store.database import Database, OnDisk, Snapshot
from companion.store.model import PlayedMove, Progress, SavedGame, Seat
from companion.store.private import PrivateValues
from companion.store.schema import Statement

_START = Progress()


class Store:
    """For one thread at a time. A write is on disk when it returns, or else `unsaved` is true."""

    def __init__(self, database: Database, games: Games) -> None:
        self.database = database
        self.games = games
        self._notices: list[str] = []
        self._private = PrivateValues(database.folder if isinstance(database, OnDisk) else None)

    @classmethod
    def open(cls, folder: Path, games: Games) -> "Store":
        """Raises `AlreadyOpen` or `NewerData`. Damage and a disk that refuses are both survived."""
        return cls(OnDisk(folder, games), games)

    @classmethod
    def snapshot(cls, folder: Path, games: Games) -> "Store":
        """A copy to read while a table may be open. Nothing done to it reaches the folder."""
        return cls(Snapshot(folder, games), games)

    @classmethod
    def in_memory(cls, games: Games) -> "Store":
        return cls(Database(files.blank()), games)

    def close(self) -> None:
        self._private.catch_up()
        self.database.close()

    @property
    def notices(self) -> list[str]:
        """What recovery has done, worded when first asked for. Any read may add to it; clear it at will."""
        self._notices += dict.fromkeys(notice() for notice in self.database.notices)
        self.database.notices.clear()
        return self._notices

    @property
    def unsaved(self) -> bool:
        return self.database.unsaved or self._private.unsaved

    def catch_up(self) -> bool:
        """Try again to get everything to disk. True once it is there."""
        return all([self.database.catch_up(), self._private.catch_up()])

    def create(
        self,
        setup: Setup,
        seats: Sequence[Seat],
        entries: Iterable[PlayedMove] = (),
        progress: Progress = _START,
    ) -> str:
        """The new game becomes the current one."""
        saved = SavedGame(rows.new_id(), setup, tuple(seats), tuple(entries), progress, {})
        self.database.commit([*rows.put(saved), _making_current(saved.id)])
        self.database.back_up()
        return saved.id

    def load(self, game_id: str) -> SavedGame:
        """Only ever a game that replays, mended if need be. Raises `KeyError` if there is none."""
        return self.load_with_end(game_id)[0]

    def load_with_end(self, game_id: str) -> tuple[SavedGame, AnyPosition]:
        """As `load`, with the position after its last move, undone ones included, to save a replay."""
        found = self.database.read(lambda connection: rows.fetch(connection, game_id))
        if found is None:
            raise KeyError(game_id)
        replayed = mending.replay(found, self.games)
        if replayed is None or replayed.lost_moves:
            replayed = self._mend(found)
        elif rows.spell_winners(replayed.saved.progress.winners) != found.heading.winners:
            self.database.commit(rows.put_back(replayed.saved, replayed.heading))
        return replayed.saved, replayed.end

    def _mend(self, found: rows.GameRows) -> mending.Replayed:
        game_id = found.heading.id
        mended = mending.mend(found, self.database.backed_up(game_id), self.games)
        if mended is None and found.heading.game not in self.games:
            raise KeyError(game_id)  # not damage: a game that this installation lacks
        self.database.notices.append(notices.mended(mended.lost_moves) if mended else notices.lost(1))
        as_found = {**found._asdict(), "heading": found.heading._asdict()}
        self.database.keep_aside("game.json", json.dumps(as_found, default=repr))
        self.database.commit(rows.put_back(mended.saved, mended.heading) if mended else rows.delete(game_id))
        if mended is None:
            raise KeyError(game_id)
        return mended

    def save(
        self, game_id: str, progress: Progress, keep: int | None = None, entries: Iterable[PlayedMove] = ()
    ) -> None:
        """With `keep`, `entries` replace the moves after the first `keep`. Without, the moves stay."""
        values = (progress.cursor, progress.elapsed, rows.spell_winners(progress.winners))
        self.database.commit(
            [
                *([] if keep is None else rows.append(game_id, keep, entries)),
                rows.touch(game_id, f"cursor = ?, elapsed = ?, winners = ?, {_LATEST}", values=values),
                ("UPDATE state SET last_played = ?", (game_id,)),
            ]
        )
        if progress.winners:
            self.database.back_up()

    def set_seats(self, game_id: str, seats: Sequence[Seat]) -> None:
        sql = (
            "UPDATE seats SET colour = ?, shape = ?, button = ?, controller = ?, player = ?"
            " WHERE game_id = ? AND seat = ?"
        )
        changes = [(sql, (*seat, game_id, number)) for number, seat in enumerate(seats, 1)]
        self.database.commit([*changes, rows.touch(game_id)])

    def set_note(self, game_id: str, key: str, value: str | None) -> None:
        """None removes the note."""
        self.database.commit([rows.note(game_id, key, value), rows.touch(game_id)])

    def current(self) -> str | None:
        """The unfinished game to open at start."""
        return self._first(
            f"SELECT id FROM games WHERE id = (SELECT current FROM state) AND {rows.UNFINISHED}"
        )

    def last_played(self) -> str | None:
        """Finished or not. Where none has been played, the one last added."""
        played = self._first("SELECT id FROM games WHERE id = (SELECT last_played FROM state)")
        return played or self._first("SELECT id FROM games ORDER BY played DESC LIMIT 1")

    def _first(self, sql: str) -> str | None:
        return next((row[0] for row in self.database.query(sql)), None)

    def make_current(self, game_id: str | None) -> None:
        """None puts the current game aside. An abandoned game is taken up again."""
        if game_id is None:
            self.database.commit([("UPDATE state SET current = NULL", ())])
        else:
            self._check(game_id)
            self.database.commit([rows.touch(game_id, "abandoned = 0"), _making_current(game_id)])
        self.database.back_up()

    def abandon(self, game_id: str) -> None:
        """It moves from the unfinished games to the history."""
        self._check(game_id)
        self.database.commit([rows.touch(game_id, "abandoned = 1")])
        self.database.back_up()

    def _check(self, game_id: str) -> None:
        """A changed game replaces its backup, so any damage has to be found first."""
        with suppress(KeyError):
            self.load(game_id)

    def delete(self, game_id: str) -> None:
        self.database.commit(rows.delete(game_id))
        self.database.back_up()

    def settings(self) -> dict[str, Any]:
        settings = {}
        for key, value in self.database.query("SELECT key, value FROM settings"):
            with suppress(ValueError, TypeError):  # a garbled setting falls back to its default
                settings[key] = json.loads(value)
        return settings

    def set_setting(self, key: str, value: Any) -> None:
        """`value` is anything that JSON can hold."""
        row = (key, json.dumps(value))
        if not self.database.query("SELECT 1 FROM settings WHERE key = ? AND value = ?", row):
            self.database.commit([("INSERT OR REPLACE INTO settings (key, value) VALUES (?, ?)", row)])

    def private(self, key: str) -> str | None:
        """A value that outlives a restart, but is in no backup and is never set by a restore."""
        return self._private.get(key)

    def set_private(self, key: str, value: str | None) -> None:
        """None removes it."""
        self._private.set(key, value)


_LATEST = f"played = {rows.NEXT_PLAYED}"


def _making_current(game_id: str) -> Statement:
    return "UPDATE state SET current = ?, last_played = ?", (game_id, game_id)
