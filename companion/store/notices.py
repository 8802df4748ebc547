"""What recovery tells the players. The words come later, once their language is known."""

from collections.abc import Callable

from companion.core.language import _, ngettext
from companion.store.files import ASIDE

Notice = Callable[[], str]


def rebuilt(games: int, from_backup: bool) -> Notice:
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


def mended(lost_moves: int) -> Notice:
    def sentence() -> str:
        if not lost_moves:
            return _("A saved game was damaged, and has been mended from the automatic backup.")
        return ngettext(
            "A saved game was damaged, and its last move is lost.",
            "A saved game was damaged, and its last {count} moves are lost.",
            lost_moves,
        ).format(count=lost_moves)

    return sentence


def lost(games: int) -> Notice:
    return lambda: ngettext(
        "{count} saved game was too damaged to open.", "{count} saved games were too damaged to open.", games
    ).format(count=games)


def kept_aside() -> str:
    return _("What was damaged is kept in the data folder, in “{folder}”.").format(folder=ASIDE)
