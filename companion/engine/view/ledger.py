"""What has been asked of the real pieces, and is not yet known to be done."""

from collections.abc import Collection
from enum import Enum, auto
from math import inf
from types import MappingProxyType
from typing import NamedTuple

from companion.core.parts.pieces import Amount, Difference, Layout, Spot

DONE_AFTER = 3.0
"""A step that was shown for this many seconds is guessed to be done, when its piece must move again."""


class Occasion(Enum):
    """Why the pieces were last asked to move."""

    NONE = auto()
    SET_UP = auto()
    REMATCH = auto()
    MOVE = auto()
    BACK = auto()
    FORWARD = auto()
    REWRITE = auto()


class Change(NamedTuple):
    """One spot's step, on the card from the moment `since`. A `ticked` one is an earlier step of the turn."""

    spot: Spot
    before: Amount
    after: Amount
    since: float
    ticked: bool = False
    by_jump: bool = False


class Ledger(NamedTuple):
    """What has been asked of the real pieces.

    `layout` is where the game has the pieces, and `changes` lead there from where they may really be.

    `mover` is the person whose next move would leave the changes on the card. `cleared` counts the times
    that people have said "done" since the game last changed. Changes `from_nothing` lay out the whole table.
    """

    layout: Layout = MappingProxyType({})
    changes: tuple[Change, ...] = ()
    occasion: Occasion = Occasion.NONE
    mover: int | None = None
    cleared: int = 0
    from_nothing: bool = False

    def differences(self, *, ticked: bool) -> list[Difference]:
        """Groups the changes by when they were asked for, since only those can be one step."""
        groups: dict[float, dict[Spot, tuple[Amount, Amount]]] = {}
        for change in self.changes:
            if change.ticked == ticked:
                asked = -inf if change.before is None else change.since
                groups.setdefault(asked, {})[change.spot] = change.before, change.after
        return [groups[asked] for asked in sorted(groups)]

    def done(self) -> "Ledger":
        """Takes every step for done."""
        return self._replace(changes=(), from_nothing=False)

    def ticked(self) -> "Ledger":
        """Makes every step an earlier one."""
        merged: dict[Spot, Change] = {}
        for change in self.changes:
            before = merged[change.spot].before if change.spot in merged else change.before
            merged[change.spot] = change._replace(before=before, ticked=True)
        known = tuple(change for change in merged.values() if change.before is not None)
        return self._replace(changes=known, from_nothing=False)

    def found(self, layout: Layout, now: float) -> "Ledger":
        """Notes what is known to be on the table. It needs no step."""
        if self.from_nothing:
            return self
        known = {spot: amount for spot, amount in layout.items() if self.layout.get(spot) is not None}
        return self._replace(layout={**self.layout, **known}, changes=tuple(self._without(known, now)))

    def then(self, layout: Layout, shown: float) -> "Ledger":
        """Adds the steps to a new layout, after the ticked ones."""
        added = (Change(spot, self.layout.get(spot), layout.get(spot), shown) for spot in self._moved(layout))
        return self._replace(layout=layout, changes=(*self.changes, *added))

    def net(self, layout: Layout, now: float, shown: float, *, jump: bool = False) -> "Ledger":
        """Leads to a new layout with one step a spot, from where its piece is guessed to be."""
        moved = self._moved(layout)
        kept = self._without(moved, now)
        if jump:  # What a move asked for, and stands, is not asked for again.
            kept = [_after_a_jump(change, now, kept) for change in kept]
        added = (
            Change(spot, self._guess(spot, now), layout.get(spot), shown, by_jump=jump) for spot in moved
        )
        return self._replace(layout=layout, changes=(*kept, *added))

    def _without(self, spots: Collection[Spot], now: float) -> list[Change]:
        """Drops those spots' changes. What is left of a step that counts as done must not look new."""
        done = {change.since for change in self.changes if change.spot in spots and _is_done(change, now)}
        return [
            change._replace(ticked=change.ticked or (change.since in done and _is_done(change, now)))
            for change in self.changes
            if change.spot not in spots
        ]

    def _moved(self, layout: Layout) -> list[Spot]:
        return [spot for spot in {**layout, **self.layout} if layout.get(spot) != self.layout.get(spot)]

    def _guess(self, spot: Spot, now: float) -> Amount:
        undone = (
            change.before for change in self.changes if change.spot == spot and not _is_done(change, now)
        )
        return next(undone, self.layout.get(spot))


def _is_done(change: Change, now: float) -> bool:
    return change.before is not None and now - change.since >= DONE_AFTER


def _after_a_jump(change: Change, now: float, kept: list[Change]) -> Change:
    others = (other for other in kept if other.spot == change.spot and other is not change)
    if change.by_jump or not all(other.ticked for other in others):
        return change
    return change._replace(ticked=_is_done(change, now))
