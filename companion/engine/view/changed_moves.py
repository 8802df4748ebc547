"""Earlier moves that were changed in the log. What each replaced is kept in the game's notes, for undo."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from companion.core.move import Move
from companion.engine.view.private_notes import fingerprint
from companion.engine.view.snapshot import Snapshot
from companion.storage.model import PlayedMove

NOTE = "changed moves"


class ChangedMove(NamedTuple):
    """Move `number` was changed or `removed`. `former` has it and all that followed, as they were.

    The last `dropped` of those were not kept. `cursor` and `former_cursor` count the moves in force after
    and before, and `line` is the `line_of` the moves that the change left.
    """

    number: int
    removed: bool
    dropped: int
    cursor: int
    former_cursor: int
    line: str
    former: tuple[PlayedMove, ...]

    @property
    def dropped_moves(self) -> tuple[PlayedMove, ...]:
        return self.former[len(self.former) - self.dropped :]


def line_of(entries: Sequence[PlayedMove]) -> str:
    """Identifies a game's moves up to a person's last, so that it outlasts the stand-ins' answers."""
    length = len(entries)
    while length and entries[length - 1].by_stand_in:
        length -= 1
    return f"{length} {fingerprint(entry.move for entry in entries[:length])}"


def standing_changes(now: Snapshot) -> list[ChangedMove]:
    """Gives the changes that undo can take back, oldest first. A person's next move ends that."""
    if NOTE not in now.notes:
        return []
    changes = [
        ChangedMove._make((*numbers, tuple(PlayedMove(Move.from_spelling(move), by) for move, by in former)))
        for *numbers, former in json.loads(now.notes[NOTE])
    ]
    return changes if changes[-1].line == line_of(now.entries) else []


def change_to_undo(now: Snapshot) -> ChangedMove | None:
    """Finds the change that undo would take back, in place of a move."""
    changes = standing_changes(now)
    if not changes or now.undoes_draft or now.position.number < changes[-1].cursor:
        return None
    since = now.entries[changes[-1].cursor : now.position.number]
    return changes[-1] if all(entry.by_stand_in for entry in since) else None


def as_note(changes: Sequence[ChangedMove]) -> str | None:
    spelled = [(*change[:-1], [(str(move), by) for move, by in change.former]) for change in changes]
    return json.dumps(spelled) if changes else None
