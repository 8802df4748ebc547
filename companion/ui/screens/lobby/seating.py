"""Players join by button or touch, and the game starts."""

from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.anchorlayout import AnchorLayout

from companion.bots import EASY
from companion.core.house_rules import defaults
from companion.core.language import _, ngettext
from companion.core.setup import nameless_players
from companion.engine.commands import CloseLobby, Join, Leave, PassTheStart, Start
from companion.store.model import HUMAN, plain_seats
from companion.store.players import SavedPlayer, saved_players
from companion.ui.draw.pen import Pen, blend
from companion.ui.screens.lobby.lobby_page import LobbyPage
from companion.ui.screens.lobby.player import name_newcomer
from companion.ui.widgets.badge import colour_of, paint_light
from companion.ui.widgets.chips import level_title, player_chip
from companion.ui.widgets.key import Key, Tappable
from companion.view.model import LobbyView, PlaceView, View
from companion.view.names import brief_setup
from kv import theme

CLOCKWISE = (1, 2, 3, 6, 5, 4)
"""The places in reading order, on a grid of three by two."""

CHIPS = 5


class Place(Tappable, AnchorLayout):
    number = NumericProperty(0)
    seat = ObjectProperty(None, allownone=True)
    joined = BooleanProperty(False)
    name = StringProperty()
    note = StringProperty()

    def paint(self, pen: Pen) -> None:
        if self.seat is None:
            return
        colour = colour_of(self.seat)
        fill = theme.RAISED if self.joined else theme.NIGHT if self.why else theme.PANEL
        pen.plate(pen.box, blend(fill, theme.PAPER, 0.1 * self.down), theme.RADIUS + 2)
        if self.joined or self.why:
            pen.plate(pen.box, colour if self.joined else theme.PANEL, theme.RADIUS + 2, outline=3)
        light, words = pen.box.inset(8).cut_left(98, 8)
        paint_light(pen, light, self.seat, float(self.joined))
        name, note = words.cut_top(80)[0].moved(0, 6).cut_top(36)
        ink = colour if self.joined else theme.MUTED if self.why else theme.PAPER
        pen.text(self.name, name, 26, ink, bold=True, elide=self.joined)
        pen.text(self.note, note, 14, theme.MUTED, lines=2, top=True)


class SeatingScreen(LobbyPage):
    changed_rules = StringProperty()

    def enter(self) -> None:
        self.title = self.game.title
        self._saved: list[SavedPlayer] = []
        self._more_saved = False
        self._places = {number: Place(number=number) for number in CLOCKWISE}
        for number, place in self._places.items():
            place.bind(on_tap=lambda tapped: self.app.send(tapped.meaning))
            place.ids.who.bind(on_tap=partial(self._choose_who, number))
            self.ids.places.add_widget(place)
        self.show(self.app.view)
        self.ask(saved_players, self._offer)

    def go_back(self) -> None:
        self.app.send(CloseLobby())

    def pass_the_start(self) -> None:
        self.app.send(PassTheStart())

    def open_house_rules(self) -> None:
        self.app.go("house_rules")

    def open_spread(self) -> None:
        game, setup, seats = self.game, self.lobby.setup, self.lobby.seats
        if len(seats) not in game.players:
            seats = plain_seats(game.players[0])
            setup = game.setup(nameless_players(len(seats)), self.lobby.house_rules)
        self.app.go("setup_picture", game=game, setup=setup, seats=seats)

    def pick_player(self) -> None:
        place = self.lobby.next_place
        if place is None:
            return
        if self._more_saved:
            self.app.go("players", place=place)
        else:
            name_newcomer(self.app, self.lobby.places[place - 1], steps_back=1)

    def start(self) -> None:
        self.app.send(Start())

    def show(self, view: View) -> None:
        lobby = self.lobby
        for place in lobby.places:
            self._show_place(self._places[place.number], place)
        for chip, player in zip(self.ids.chips.children[::-1], self._saved, strict=True):
            chip.chosen = lobby.place_of(player.id) is not None
            chip.why = "" if chip.chosen else lobby.why_full
        self.ids.more.why = lobby.why_full
        printed = defaults(self.game.rules.HOUSE_RULES)
        changed = sum(lobby.house_rules[name] != value for name, value in printed.items())
        counted = ngettext("{count} changed", "{count} changed", changed).format(count=changed)
        self.changed_rules = counted if changed else _("As printed")
        self.ids.start.why = lobby.why_not_start
        self._show_starter(self.ids.first, lobby)

    def _choose_who(self, place: int, _key: Key) -> None:
        if self.lobby.places[place - 1].name:
            self.app.go("players", place=place)
        else:
            self.app.send(Join(place, controller=EASY))

    def _toggle_player(self, player: SavedPlayer, _key: Key) -> None:
        taken = self.lobby.place_of(player.id)
        self.app.send(Join(None, player) if taken is None else Leave(taken))

    def _offer(self, saved: list[SavedPlayer]) -> None:
        self._saved, self._more_saved = saved[:CHIPS], len(saved) > CHIPS
        for player in self._saved:
            chip = player_chip(player)
            chip.bind(on_tap=partial(self._toggle_player, player))
            self.ids.chips.add_widget(chip)
        self.ids.more.text = _("More") if self._more_saved else _("Add a name")
        self.show(self.app.view)

    def _show_place(self, key: Place, place: PlaceView) -> None:
        who, seat = key.ids.who, place.seat
        key.seat, key.joined, key.why = seat, bool(place.name), place.why_not_join
        key.meaning = Leave(place.number) if place.name else Join(place.number)
        wired = seat.button in self.app.arcade.panel.status.live_buttons
        if not place.name:
            key.name = _("Join")
            key.note = (
                _("Tap, or press button {number}").format(number=seat.button)
                if wired
                else _("Tap to sit here")
            )
            who.text, who.art, who.why = _("Stand-in"), "robot", key.why or self.lobby.why_no_stand_in
            return
        key.name = place.name
        if seat.controller != HUMAN:
            key.note = level_title(seat.controller)
        else:
            key.note = _("Button {number}").format(number=seat.button) if wired else _("Plays by touch")
        who.text, who.art, who.why = _("Change") if place.named else _("Name"), "pencil", ""

    def _show_starter(self, key: Key, lobby: LobbyView) -> None:
        if not lobby.seats:
            key.text, key.detail = _("Who is playing?"), _("Seats go clockwise. Names are optional.")
            key.why, key.tint = _("Nobody has joined yet."), None
            return
        first = lobby.setup.first
        key.text = _("{name} starts").format(name=brief_setup(lobby.setup).names[first])
        key.detail = key.help = lobby.why_first
        key.why, key.tint = "", colour_of(lobby.seats[first - 1])
