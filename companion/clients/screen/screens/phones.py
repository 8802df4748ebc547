"""Phones: the codes to scan, who has which seat, and the hotspot."""

from functools import partial

from kivy.properties import BooleanProperty, ObjectProperty

from companion.clients.phones.phones import Status
from companion.clients.screen.draw.painted import Plate
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.screens import Page
from companion.clients.screen.widgets import (
    Choice,
    qr_code,  # noqa: F401  (the layout uses it)
    set_children,
)
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.core.language import _
from companion.engine.commands import Claim
from companion.engine.view.model import PhoneSeat, View
from companion.system.network import installed_hotspot
from kv import theme

PANELS = ("invitation", "wifi", "link", "rows", "nobody")


class PhoneRow(Plate):
    """A person, whether a phone has their seat, and the key that frees it."""

    sitter = ObjectProperty()

    def paint(self, pen: Pen) -> None:
        super().paint(pen)
        _number, name, seat, held, here = self.sitter
        mark, words = pen.box.inset(12, 2).cut_right(94 * held)[1].cut_left(22, 10)
        above, below = words.middle(words.w, 44).cut_top(25)
        pen.art(shape_of(seat), mark, colour_of(seat))
        pen.text(name, above, 20, colour_of(seat), bold=True, elide=True)
        state = _("on a phone") if here else _("phone away") if held else _("no phone")
        pen.text(state, below, 14, theme.MINT if here else theme.MUTED)


class PhonesScreen(Page):
    in_game = BooleanProperty(False)

    def enter(self) -> None:
        self.in_game = self.app.view.game is not None and self.app.view.lobby is None
        self._panels = {name: self.ids[name].__self__ for name in PANELS}
        self._seats: tuple[PhoneSeat, ...] | None = None
        self.phones_changed()

    def show(self, view: View) -> None:
        if view.phones != self._seats:
            self.phones_changed()

    def phones_changed(self) -> None:
        status, ids, hotspot = self.app.phones.status, self.ids, installed_hotspot()
        ids.power.on = status.on
        ids.about.text = status.problem or _(
            "Each player can play from their own phone, with nothing to install. Nobody needs one."
        )
        ids.hotspot.on = status.hotspot
        ids.hotspot.detail = _("Switching…") if status.switching else _("For a table with no router")
        ids.hotspot.why = _why_no_hotspot(status, installed=hotspot is not None)
        joining = hotspot if status.hotspot and status.link else None
        ids.wifi.content = joining.qr_text if joining else ""
        ids.wifi.caption = "\n".join(
            [*(joining or ()), _("On Android, choose to stay connected, or turn mobile data off.")]
        )
        ids.link.content = status.link
        ids.link.title = _("2. Open the page") if joining else _("Scan with your phone’s camera")
        if status.local_only:
            ids.link.caption = (
                _("No network, so no phone can reach this table. Turn the hotspot on.")
                if hotspot
                else _("No network, so no phone can reach this table.")
            )
        else:
            same_wifi = "" if joining else _("On the same Wi-Fi as this table") + "\n"
            ids.link.caption = same_wifi + status.how_to_watch
        if (seats := self.app.view.phones) != self._seats:
            self._seats = seats
            set_children(ids.rows, [PhoneRow(sitter=sitter) for sitter in seats])
        codes = ["wifi", "link"] if joining else ["link"]
        shown = [*codes, "rows" if seats else "nobody"] if status.link else ["invitation"]
        set_children(ids.body, [self._panels[name] for name in shown])

    def ask_to_renew(self) -> None:
        self.app.question(
            _("Make a new code?"),
            _("Every phone is shut out until it scans the new one. Players then get their seats back."),
            Choice(_("Keep this one")),
            Choice(_("New code"), self.app.phones.renew_code, theme.FIRE),
        )

    def ask_to_free(self, sitter: PhoneSeat) -> None:
        free = Claim(sitter.number, place=self.app.view.lobby is not None)
        self.app.question(
            _("Free {name}’s seat?").format(name=sitter.name),
            _("Any phone can then take it. It will not get this one’s face-down card or tokens’ values."),
            Choice(_("Keep it")),
            Choice(_("Free the seat"), partial(self.app.send, free), theme.FIRE),
        )


def _why_no_hotspot(status: Status, *, installed: bool) -> str:
    if not installed:
        return _("No hotspot is set up on this machine.")
    if status.switching:
        return _("The Wi-Fi is still switching.")
    return "" if status.on else _("Turn phones on first.")
