"""Race to the Boom on a phone or a television: `board.js`, `board.css`, and these words for them."""

from companion.core.language import _


def words() -> dict[str, str]:
    return {"canWin": _("can win"), "atRisk": _("at risk")}
