"""Why a hint's card is good, as odds over the cards that the others could still hold."""

from companion.core.language import _
from companion.core.setup import Names
from companion.games.gobomb.standin.outlook import Forecast, Knowledge


def explain(view: Knowledge, forecast: Forecast, names: Names) -> str:
    others = {seat: rows for seat, rows in forecast.explosions.items() if seat != view.seat}
    own = forecast.explosions.get(view.seat, 0)
    if not forecast.explosions:
        return _("With this card, Boomy should not explode in this round.")
    if own >= max(others.values(), default=0):
        text = _("The risk of an explosion on you is {risk}%, and no card does much better.")
        return text.format(risk=_percent(own, forecast))
    victim = max(others, key=others.__getitem__)
    text = _("The chance of an explosion is {chance}% on {name} and {risk}% on you.")
    return text.format(
        chance=_percent(others[victim], forecast), name=names[victim], risk=_percent(own, forecast)
    )


def _percent(rows: int, forecast: Forecast) -> int:
    """Only what is impossible is 0, and only what is certain is 100."""
    return 100 * rows // forecast.rows or min(rows, 1)
