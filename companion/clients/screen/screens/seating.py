"""The joining screen: the players, the mode, and Start."""

from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.anchorlayout import AnchorLayout

from companion.bots import EASY
from companion.clients.screen.draw.pen import Pen, blend, faded
from companion.clients.screen.screens import Page
from companion.clients.screen.screens.players import name_newcomer, vacancy_at
from companion.clients.screen.widgets.badge import NameChip, colour_of, level_title, paint_light, player_chip
from companion.clients.screen.widgets.key import Key, Tappable
from companion.core.game import Game
from companion.core.language import _, listed, ngettext
from companion.core.setup import nameless_players
from companion.engine.commands import Leave, OpenLobby, Plan, Sit
from companion.engine.view.lobby import HouseForm
from companion.engine.view.model import LobbyView, PlaceView, View
from companion.engine.view.names import shortened
from companion.storage.model import HUMAN, plain_seats
from companion.storage.players import SavedPlayer, saved_players
from kv import theme

CHIPS = 4


class LobbyPage(Page):
    """A page that is open only while people are joining."""

    @property
    def lobby(self) -> LobbyView:
        assert self.app.view.lobby is not None
        return self.app.view.lobby

    @property
    def game(self) -> Game:
        return self.app.games[self.lobby.key]

    @property
    def form(self) -> HouseForm:
        return HouseForm(self.game, self.lobby)

    def open_setup_picture(self) -> None:
        game, setup, seats = self.game, self.lobby.setup, self.lobby.seats
        if len(seats) not in game.players:
            seats = plain_seats(game.players[0])
            setup = game.setup(nameless_players(len(seats)), self.lobby.house_rules)
        self.app.go("setup_picture", game=game, setup=setup, seats=seats)


class Place(Tappable, AnchorLayout):
    """One of the game's seats. In a `roomy` one the key lies below the name, and otherwise beside it."""

    number = NumericProperty(0)
    seat = ObjectProperty()
    joined = BooleanProperty(False)
    starts = BooleanProperty(False)
    name = StringProperty()
    note = StringProperty()
    roomy = BooleanProperty(True)

    def paint(self, pen: Pen) -> None:
        colour, fill = colour_of(self.seat), theme.RAISED if self.joined else theme.NIGHT
        pen.plate(pen.box, blend(fill, theme.PAPER, 0.1 * self.down), theme.RADIUS + 2)
        edge = colour if self.joined else faded(theme.LINE, 0.7)
        pen.plate(pen.box, edge, theme.RADIUS + 2, outline=3 if self.joined else 2)
        box = pen.box.inset(8)
        light, words = box.cut_left(92, 8) if self.roomy else box.cut_right(48, 4)[1].cut_left(62, 8)
        if self.starts:
            tag, light = light.cut_bottom(22, 2)
            pen.plate(tag, colour, 11)
            pen.text(_("starts"), tag, 15, theme.NIGHT, bold=True, align="center")
        paint_light(pen, light, self.seat, float(self.joined))
        words = words.cut_top(words.h - 52)[0] if self.roomy else words
        name, note = words.middle(words.w, 74 if len(self.note) > 16 else 56).cut_top(36)
        pen.text(self.name, name, 28, colour if self.joined else theme.PAPER, bold=True, elide=self.joined)
        pen.text(self.note, note, 15, theme.MUTED, lines=2, top=True)


class PresetKey(Key):
    """A mode or length, with the minutes that it takes. The one in force has a tick."""

    def paint(self, pen: Pen) -> None:
        ink = self.paint_ground(pen)
        mark, words = pen.box.inset(12, 2).cut_left(26, 10)
        ticked = self.fill == theme.PAPER
        pen.plate(mark.middle(26), ink if ticked else theme.LINE, 13, 0 if ticked else 2)
        if ticked:
            pen.art("check", mark.middle(16), theme.PAPER)
        size = 24 if pen.box.h > 70 else 20
        title, minutes = words.middle(words.w, size * 2.2).cut_top(size * 1.25)
        pen.text(self.text, title, size, ink, bold=True)
        pen.text(self.detail, minutes, size * 0.75, ink if ticked else theme.MUTED)


class SeatingScreen(LobbyPage):
    changed_rules = StringProperty()
    last_time = StringProperty()
    mode_note = StringProperty()
    has_buttons = BooleanProperty(False)

    def enter(self) -> None:
        self.title = self.game.title
        self._saved: list[SavedPlayer] = []
        self._more_saved = False
        self._lay_places(len(self.lobby.places))
        for preset in self.form.presets:
            plan = Plan(rules=self.form.change_to(preset))
            self.ids.presets.add_widget(PresetKey(text=preset.title, help=preset.note, meaning=plan))
        self.ask(saved_players, self._offer)
        self.show(self.app.view)

    def panel_changed(self) -> None:
        self.show(self.app.view)

    def go_back(self) -> None:
        self.app.send(OpenLobby(None))

    def pick_player(self) -> None:
        place = self.lobby.place(self.lobby.next_place or 0)
        if place and self._more_saved:
            self.app.go("players", place=place)
        elif place:
            name_newcomer(self.app, vacancy_at(self.app, place.number, place.seat, ()), steps_back=1)

    def show(self, view: View) -> None:
        lobby, ids = self.lobby, self.ids
        if lobby.box_asked:
            self.app.go("check_cards")
            return
        self.has_buttons = bool(self.app.buttons.panel.status.live_buttons)
        names = shortened([place.name for place in lobby.places])
        joined = [place.number for place in lobby.places if place.name]
        for key, place, name in zip(self._places, lobby.places, names, strict=True):
            self._show_place(key, place._replace(name=name))
            key.starts = len(joined) > 1 and place.number == joined[lobby.setup.first - 1]
        for chip, player in zip(ids.chips.children[::-1], self._saved, strict=True):
            chip.chosen = lobby.place_of(player.id) is not None
            chip.why = "" if chip.chosen else lobby.why_full
        ids.more.why, ids.start.why = lobby.why_full, lobby.why_not_start
        self.last_time = listed(list(lobby.last_time)) if lobby.last_time else ""
        self._show_mode()

    def _lay_places(self, count: int) -> None:
        """Clockwise from the top left, in two columns."""
        self._places = [Place(roomy=count <= 4) for _seat in range(count)]
        first, *others = self._places
        right, left = others[: count // 2], [first, *others[count // 2 :][::-1]]
        for row in range(len(left)):
            for key in left[row : row + 1] + right[row : row + 1]:
                self.ids.places.add_widget(key)

    def choose_who(self, key: Place) -> None:
        if key.joined:
            self.app.go("players", place=self.lobby.place(key.number))
        else:
            self.app.send(Sit(key.number, controller=EASY))

    def _toggle_player(self, player: SavedPlayer, _key: Key) -> None:
        taken = self.lobby.place_of(player.id)
        self.app.send(Sit(None, player.name) if taken is None else Leave(taken))

    def _offer(self, saved: list[SavedPlayer]) -> None:
        self._saved, self._more_saved = saved[:CHIPS], len(saved) > CHIPS
        for player, name in zip(self._saved, shortened([each.name for each in saved]), strict=False):
            chip = player_chip(player, NameChip, text=name, on_tap=partial(self._toggle_player, player))
            self.ids.chips.add_widget(chip)
        self.ids.more.text = _("More") if self._more_saved else _("Add a name")
        self.show(self.app.view)

    def _show_mode(self) -> None:
        form, players = self.form, max(len(self.lobby.seats), self.game.players[0])
        self.mode_note = _("Your own mix of house rules.") if form.presets else ""
        for key, preset in zip(self.ids.presets.children[::-1], form.presets, strict=True):
            key.fill = theme.PANEL
            key.detail = _("about {minutes} min").format(minutes=_roughly(preset.minutes[players]))
            if form.holds(key.meaning.rules):
                key.fill, self.mode_note = theme.PAPER, preset.note
        changed = form.changed_besides_the_preset()
        counted = ngettext("{count} changed", "{count} changed", changed).format(count=changed)
        self.changed_rules = counted if changed else ""

    def _show_place(self, key: Place, place: PlaceView) -> None:
        who, seat = key.ids.who, place.seat
        key.number, key.seat, key.joined = place.number, seat, bool(place.name)
        key.meaning = Leave(place.number) if place.name else Sit(place.number)
        who.meaning = key.meaning, place.named
        live = self.app.buttons.panel.status.live_buttons
        if not place.name:
            key.name, key.note = _("Join"), _("Press or tap") if live else _("Tap to sit here")
            label, who.art, who.why = _("Stand-in"), "robot", self.lobby.why_no_stand_in
        else:
            by_button = _("Button {number}").format(number=seat.button) if seat.button in live else ""
            held = any(each.held and each.number == place.number for each in self.app.view.phones)
            plays_by = _("Plays by phone") if held else by_button or _("Plays by touch")
            key.name = place.name
            key.note = level_title(seat.controller) if seat.controller != HUMAN else plays_by
            label, who.art, who.why = _("Change") if place.named else _("Name"), "pencil", ""
        who.text = label if key.roomy else ""


def _roughly(minutes: int) -> int:
    return minutes if minutes < 15 else 5 * round(minutes / 5)
