"""What recovery tells the players. The words come later, once their language is known."""

from collections.abc import Callable

from companion.core.language import _, ngettext
from companion.storage.files import ASIDE

Notice = Callable[[], str]


def all_recovered() -> str:
    return _("The saved data was damaged, and all of it was recovered.")


def moves_missing() -> str:
    return _("The saved data was damaged, and the last moves may be missing. Check them against the table.")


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


def lost(games: int) -> Notice:
    return lambda: ngettext(
        "{count} saved game was too damaged to open.", "{count} saved games were too damaged to open.", games
    ).format(count=games)


def kept_aside() -> str:
    return _("What was damaged is kept in the data folder, in “{folder}”.").format(folder=ASIDE)
