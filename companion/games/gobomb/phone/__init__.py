"""Go Bomb! on a phone or a television: `board.js`, `board.css`, and these words for them."""

from companion.core.language import _


def words() -> dict[str, str]:
    return {"timer": _("Timer"), "fuse": _("Fuse"), "boom": _("Boom!"), "late": _("Too slow!")}
