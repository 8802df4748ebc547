"""Players join by button or touch, choose what to play, and start."""

from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.anchorlayout import AnchorLayout

from companion.bots import EASY
from companion.clients.screen.draw.pen import Pen, blend, faded
from companion.clients.screen.screens.lobby.lobby_page import LobbyPage
from companion.clients.screen.screens.lobby.player import name_newcomer
from companion.clients.screen.widgets.badge import NameChip, colour_of, level_title, paint_light, player_chip
from companion.clients.screen.widgets.controls import Segment
from companion.clients.screen.widgets.key import Key, Tappable
from companion.core.language import _, listed, ngettext
from companion.core.setup import nameless_players
from companion.engine.commands import (
    AskAboutBox,
    ChangeHouseRules,
    CloseLobby,
    Join,
    JoinAsLastTime,
    Leave,
    PassTheStart,
    Start,
)
from companion.engine.view.model import LobbyView, PlaceView, View
from companion.engine.view.names import brief_setup, shortened
from companion.storage.model import HUMAN, plain_seats
from companion.storage.players import SavedPlayer, saved_players
from kv import theme

CHIPS = 4
REAL_PANELS = ("gpio", "serial")


class Place(Tappable, AnchorLayout):
    """One of the game's seats. In a `roomy` one the key lies below the name, and otherwise beside it."""

    number = NumericProperty(0)
    seat = ObjectProperty(None, allownone=True)
    joined = BooleanProperty(False)
    name = StringProperty()
    note = StringProperty()
    roomy = BooleanProperty(True)

    def paint(self, pen: Pen) -> None:
        if self.seat is None:
            return
        colour, fill = colour_of(self.seat), theme.RAISED if self.joined else theme.NIGHT
        pen.plate(pen.box, blend(fill, theme.PAPER, 0.1 * self.down), theme.RADIUS + 2)
        edge = colour if self.joined else faded(theme.LINE, 0.7)
        pen.plate(pen.box, edge, theme.RADIUS + 2, outline=3 if self.joined else 2)
        box = pen.box.inset(8)
        light, words = box.cut_left(92, 8) if self.roomy else box.cut_right(48, 4)[1].cut_left(62, 8)
        paint_light(pen, light, self.seat, float(self.joined))
        words = words.cut_top(words.h - 52)[0] if self.roomy else words
        name, note = words.middle(words.w, 74 if len(self.note) > 16 else 56).cut_top(36)
        pen.text(self.name, name, 28, colour if self.joined else theme.PAPER, bold=True, elide=self.joined)
        pen.text(self.note, note, 15, theme.MUTED, lines=2, top=True)


class PresetKey(Key):
    """A mode or length, with the turns that it takes. The one in force has a tick."""

    def paint(self, pen: Pen) -> None:
        ink = self.paint_ground(pen)
        mark, words = pen.box.inset(12, 2).cut_left(26, 10)
        ticked = self.fill == theme.PAPER
        pen.plate(mark.middle(26), ink if ticked else theme.LINE, 13, 0 if ticked else 2)
        if ticked:
            pen.art("check", mark.middle(16), theme.PAPER)
        size = 24 if pen.box.h > 70 else 20
        title, turns = words.middle(words.w, size * 2.2).cut_top(size * 1.25)
        pen.text(self.text, title, size, ink, bold=True)
        pen.text(self.detail, turns, size * 0.75, ink if ticked else theme.MUTED)


class SeatingScreen(LobbyPage):
    changed_rules = StringProperty()
    last_time = StringProperty()
    new_buttons = BooleanProperty(False)
    starts_by_hold = BooleanProperty(False)

    def enter(self) -> None:
        self.title = self.game.title
        self._saved: list[SavedPlayer] = []
        self._more_saved = False
        self._box_asked = self.lobby.box_asked
        self._lay_places(len(self.lobby.places))
        self._lay_choices()
        self.panel_changed()
        self.ask(saved_players, self._offer)

    def panel_changed(self) -> None:
        """Points the choice of buttons out, the first time that there are real ones."""
        status = self.app.arcade.panel.status
        seen = self.new_buttons or self.app.settings.buttons_pointed_out
        if status.kind in REAL_PANELS and status.live_buttons and not seen:
            self.new_buttons = True
            self.change(buttons_pointed_out=True)
            self.app.say(_("With “Every move”, nobody has to reach the screen: hold your button to choose."))
        self.show(self.app.view)

    def phones_changed(self) -> None:
        self.show(self.app.view)

    def go_back(self) -> None:
        self.app.send(CloseLobby())

    def pass_the_start(self) -> None:
        self.app.send(PassTheStart())

    def join_as_last_time(self) -> None:
        self.app.send(JoinAsLastTime())

    def open_setup_picture(self) -> None:
        game, setup, seats = self.game, self.lobby.setup, self.lobby.seats
        if len(seats) not in game.players:
            seats = plain_seats(game.players[0])
            setup = game.setup(nameless_players(len(seats)), self.lobby.house_rules)
        self.app.go("setup_picture", game=game, setup=setup, seats=seats)

    def pick_player(self) -> None:
        place = self.lobby.place(self.lobby.next_place or 0)
        if place is None:
            return
        if self._more_saved:
            self.app.go("players", place=place)
        else:
            name_newcomer(self.app, place.seat, partial(Join, place.number), steps_back=1)

    def start(self) -> None:
        if self.lobby.box_unchecked:
            self.app.send(AskAboutBox())
            self.app.go("check_cards", then_start=True)
        else:
            self.app.send(Start())

    def show(self, view: View) -> None:
        lobby, ids = self.lobby, self.ids
        if lobby.box_asked and lobby.box_unchecked and not self._box_asked:
            self.app.go("check_cards", then_start=True)
            return
        names = shortened([place.name for place in lobby.places])
        for key, place, name in zip(self._places, lobby.places, names, strict=True):
            self._show_place(key, place._replace(name=name))
        for chip, player in zip(ids.chips.children[::-1], self._saved, strict=True):
            chip.chosen = lobby.place_of(player.id) is not None
            chip.why = "" if chip.chosen else lobby.why_full
        ids.more.why, ids.start.why = lobby.why_full, lobby.why_not_start
        self.starts_by_hold = view.settings.aiming and bool(self.app.arcade.panel.status.live_buttons)
        ids.count_on.show(view.settings.count_on)
        ids.buttons.show(view.settings.buttons)
        self.last_time = listed(list(lobby.last_time)) if lobby.last_time else ""
        self._show_rules()
        self._show_starter(ids.first, lobby)

    def _lay_places(self, count: int) -> None:
        """Clockwise from the top left, in two columns."""
        self._places = [Place(roomy=count <= 4) for _seat in range(count)]
        for key in self._places:
            key.bind(on_tap=lambda tapped: self.app.send(tapped.meaning))
            key.ids.who.bind(on_tap=partial(self._choose_who, key))
        first, *others = self._places
        right, left = others[: count // 2], [first, *others[count // 2 :][::-1]]
        for row in range(len(left)):
            for key in left[row : row + 1] + right[row : row + 1]:
                self.ids.places.add_widget(key)

    def _lay_choices(self) -> None:
        form = self.form
        for preset in form.presets:
            key = PresetKey(text=preset.title, meaning=ChangeHouseRules(form.change_to(preset)))
            key.bind(on_tap=lambda tapped: self.app.send(tapped.meaning))
            self.ids.presets.add_widget(key)
        for name, segments in _remembered_choices().items():
            self.ids[name].offer(segments, partial(self._choose, name))

    def _choose(self, setting: str, value: str) -> None:
        self.change(**{setting: value})

    def _choose_who(self, key: Place, _who: Key) -> None:
        if key.joined:
            self.app.go("players", place=self.lobby.place(key.number))
        else:
            self.app.send(Join(key.number, controller=EASY))

    def _toggle_player(self, player: SavedPlayer, _key: Key) -> None:
        taken = self.lobby.place_of(player.id)
        self.app.send(Join(None, player) if taken is None else Leave(taken))

    def _offer(self, saved: list[SavedPlayer]) -> None:
        self._saved, self._more_saved = saved[:CHIPS], len(saved) > CHIPS
        for player, name in zip(self._saved, shortened([each.name for each in saved]), strict=False):
            chip = player_chip(player, NameChip)
            chip.text = name
            chip.bind(on_tap=partial(self._toggle_player, player))
            self.ids.chips.add_widget(chip)
        self.ids.more.text = _("More") if self._more_saved else _("Add a name")
        self.show(self.app.view)

    def _show_rules(self) -> None:
        form, players = self.form, max(len(self.lobby.seats), self.game.players[0])
        for key, preset in zip(self.ids.presets.children[::-1], form.presets, strict=True):
            key.fill = theme.PAPER if form.holds(key.meaning.rules) else theme.PANEL
            key.detail = _("about {turns} turns").format(turns=_roughly(preset.turns[players]))
        changed = form.changed_besides_the_preset()
        counted = ngettext("{count} changed", "{count} changed", changed).format(count=changed)
        self.changed_rules = counted if changed else ""

    def _show_place(self, key: Place, place: PlaceView) -> None:
        who, seat = key.ids.who, place.seat
        key.number, key.seat, key.joined = place.number, seat, bool(place.name)
        key.meaning = Leave(place.number) if place.name else Join(place.number)
        who.meaning = key.meaning, place.named
        live = self.app.arcade.panel.status.live_buttons
        if not place.name:
            key.name, key.note = _("Join"), _("Press or tap") if live else _("Tap to sit here")
            label, who.art, who.why = _("Stand-in"), "robot", self.lobby.why_no_stand_in
        else:
            by_button = _("Button {number}").format(number=seat.button) if seat.button in live else ""
            held = any(each.held and each.number == place.number for each in self.app.phones.status.seats)
            plays_by = _("Plays by phone") if held else by_button or _("Plays by touch")
            key.name = place.name
            key.note = level_title(seat.controller) if seat.controller != HUMAN else plays_by
            label, who.art, who.why = _("Change") if place.named else _("Name"), "pencil", ""
        who.text = label if key.roomy else ""

    def _show_starter(self, key: Key, lobby: LobbyView) -> None:
        if not lobby.seats:
            key.text, key.detail = _("Who is playing?"), _("Seats go clockwise. Names are optional.")
            key.why, key.tint = _("Nobody has joined yet."), None
            return
        first = lobby.setup.first
        key.text = _("{name} starts").format(name=brief_setup(lobby.setup).names[first])
        key.detail = key.help = lobby.why_first
        key.why, key.tint = "", colour_of(lobby.seats[first - 1])


def _remembered_choices() -> dict[str, tuple[Segment, ...]]:
    """Gives the values of each setting that is chosen here."""
    return {
        "count_on": (
            Segment("table", _("The table"), help=_("The real pieces mirror everything.")),
            Segment("screen", _("The screen"), help=_("Gold, blocks and time cards stay in the box.")),
        ),
        "buttons": (
            Segment(
                "common", _("Common"), help=_("Buttons make the commonest moves, and the screen the rest.")
            ),
            Segment(
                "every", _("Every move"), help=_("Hold your button, and let go on the move that you want.")
            ),
        ),
    }


def _roughly(turns: int) -> int:
    return turns if turns < 10 else 5 * round(turns / 5)
