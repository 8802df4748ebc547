"""Players join by button or touch, and the game starts."""

from functools import partial

from kivy.properties import BooleanProperty, NumericProperty, ObjectProperty, StringProperty
from kivy.uix.anchorlayout import AnchorLayout

from companion.bots import EASY
from companion.core.house_rules import defaults
from companion.core.language import _, ngettext
from companion.core.setup import nameless_players
from companion.engine.engine import Engine
from companion.engine.lobby.plan import Plan
from companion.engine.lobby.seating import PLACES, Seating, Starter, starter_by_the_rules
from companion.parts.guide import guide_of
from companion.store.model import HUMAN, plain_seats
from companion.store.players import SavedPlayer, saved_players
from companion.ui.draw.pen import Pen, blend
from companion.ui.screens.lobby.player import name_newcomer
from companion.ui.screens.screen import Page
from companion.ui.widgets.badge import colour_of, paint_light
from companion.ui.widgets.chips import level_title, player_chip
from companion.ui.widgets.key import Key, Tappable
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


class SeatingScreen(Page):
    changed_rules = StringProperty()

    def enter(self, plan: Plan) -> None:
        self.title = plan.game.title
        self._plan = plan
        self._seating = Seating(plan, self.app.settings.button_order)
        self._saved: list[SavedPlayer] = []
        self._more_saved = False
        self._starter: Starter | None = None
        self._started = False
        self._places = {number: Place(number=number) for number in CLOCKWISE}
        for number, place in self._places.items():
            place.bind(on_tap=lambda tapped: self._toggle(tapped.number))
            place.ids.who.bind(on_tap=partial(self._choose_who, number))
            self.ids.places.add_widget(place)
        self._changed()
        self.ask(saved_players, self._offer)

    def takes(self, button: int) -> bool:
        return self._seating.place_of(button) is not None

    def pressed(self, button: int) -> None:
        place = self._seating.place_of(button)
        if why := self._seating.why_not_join(place):
            self.app.say(why)
        elif place is not None:
            self._toggle(place)

    def pass_the_start(self) -> None:
        places = self._plan.places
        self._plan.first = places[self._plan.setup(self._starter_place).first % len(places)]
        self._show()

    def open_house_rules(self) -> None:
        self.app.go("house_rules", plan=self._plan)

    def open_spread(self) -> None:
        plan = self._plan
        if len(plan.guests) in plan.game.players:
            setup, seats = plan.setup(self._starter_place), plan.seats
        else:
            count = plan.game.players[0]
            setup = plan.game.setup(nameless_players(count), plan.house_rules)
            seats = plain_seats(count)
        self.app.go("setup_picture", game=plan.game, setup=setup, seats=seats)

    def pick_player(self) -> None:
        place = self._seating.next_place()
        if place is None:
            return
        if self._more_saved:
            self.app.go("players", seating=self._seating, place=place)
        else:
            name_newcomer(self._seating, place, steps_back=1)

    def start(self) -> None:
        # A slow disk leaves time for a second tap before the table opens.
        if not self._started:
            self._started = True
            self.app.engine.do(partial(_start, self.app.engine, self._plan.copy()))

    @property
    def _starter_place(self) -> int | None:
        return self._starter.place if self._starter else None

    def _toggle(self, place: int) -> None:
        if place in self._plan.guests:
            self._seating.leave(place)
        else:
            self._seating.join(place)
        self._changed()

    def _choose_who(self, place: int, _key: Key) -> None:
        if place in self._plan.guests:
            self.app.go("players", seating=self._seating, place=place)
        else:
            self._seating.join(place, EASY)
            self._changed()

    def _toggle_player(self, player: SavedPlayer, _key: Key) -> None:
        if (taken := self._seating.place_taken_by(player)) is not None:
            self._seating.leave(taken)
        elif (place := self._seating.next_place()) is not None:
            self._seating.seat_player(place, player)
        self._changed()

    def _offer(self, saved: list[SavedPlayer]) -> None:
        self._saved, self._more_saved = saved[:CHIPS], len(saved) > CHIPS
        for player in self._saved:
            chip = player_chip(player)
            chip.bind(on_tap=partial(self._toggle_player, player))
            self.ids.chips.add_widget(chip)
        self.ids.more.text = _("More") if self._more_saved else _("Add a name")
        self._show()

    def _changed(self) -> None:
        plan, engine = self._plan.copy(), self.app.engine
        self._starter = None
        self._show()
        engine.do(lambda: engine.signals.light(seat.button for seat in plan.seats if seat.button))
        self.ask(partial(starter_by_the_rules, plan=plan), partial(self._hear_starter, plan))

    def _hear_starter(self, asked_about: Plan, starter: Starter | None) -> None:
        if asked_about.guests == self._plan.guests:
            self._starter = starter
            self._show()

    def _show(self) -> None:
        plan, seating = self._plan, self._seating
        for number in PLACES:
            self._show_place(self._places[number])
        full = seating.why_not_join(seating.next_place())
        for chip, player in zip(self.ids.chips.children[::-1], self._saved, strict=True):
            chip.chosen = seating.place_taken_by(player) is not None
            chip.why = "" if chip.chosen else full
        self.ids.more.why = full
        printed = defaults(plan.game.rules.HOUSE_RULES)
        changed = sum(plan.house_rules[name] != value for name, value in printed.items())
        counted = ngettext("{count} changed", "{count} changed", changed).format(count=changed)
        self.changed_rules = counted if changed else _("As printed")
        self.ids.start.why = seating.why_not_start()
        self._show_starter(self.ids.first)

    def _show_place(self, place: Place) -> None:
        plan, number, who = self._plan, place.number, place.ids.who
        guest = plan.guests.get(number)
        place.seat = seat = self._seating.seat_at(number)
        place.joined = guest is not None
        place.why = self._seating.why_not_join(number)
        wired = seat.button in self.app.engine.panel.status.live_buttons
        if guest is None:
            place.name = _("Join")
            place.note = (
                _("Tap, or press button {number}").format(number=seat.button)
                if wired
                else _("Tap to sit here")
            )
            who.text, who.art = _("Stand-in"), "robot"
            who.why = place.why or self._seating.why_no_stand_in()
            return
        place.name = plan.setup().names[plan.places.index(number) + 1]
        if seat.controller != HUMAN:
            place.note = level_title(seat.controller)
        else:
            place.note = _("Button {number}").format(number=seat.button) if wired else _("Plays by touch")
        who.text, who.art, who.why = _("Change") if guest.name else _("Name"), "pencil", ""

    def _show_starter(self, key: Key) -> None:
        plan = self._plan
        if not plan.guests:
            key.text, key.detail = _("Who is playing?"), _("Seats go clockwise. Names are optional.")
            key.why, key.tint = _("Nobody has joined yet."), None
            return
        setup = brief_setup(plan.setup(self._starter_place))
        key.text = _("{name} starts").format(name=setup.names[setup.first])
        by_the_rules = self._starter if self._starter_place == plan.places[setup.first - 1] else None
        key.detail = by_the_rules.reason if by_the_rules else self._rule_of_first()
        key.help, key.why, key.tint = key.detail, "", colour_of(plan.seats[setup.first - 1])

    def _rule_of_first(self) -> str:
        guide = guide_of(self._plan.game)
        rule = guide.who_starts() if guide and self._plan.first is None else ""
        return " ".join(filter(None, (rule, _("Tap to change."))))


def _start(engine: Engine, plan: Plan) -> None:
    starter = starter_by_the_rules(engine.store, plan)
    engine.table.start(plan.setup(starter.place if starter else None), plan.seats, hints=plan.hints)
