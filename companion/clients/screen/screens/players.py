"""The saved players: the list of them, from which a seat is filled, and the form for a name and a look."""

from collections.abc import Callable
from dataclasses import astuple, dataclass, replace
from functools import partial
from typing import NamedTuple

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.screens import Page
from companion.clients.screen.widgets import Choice, set_children
from companion.clients.screen.widgets.badge import colour_of, player_chip, shape_of
from companion.clients.screen.widgets.key import Key
from companion.core.language import _, ngettext
from companion.core.names import LONGEST_NAME, BadName
from companion.engine.commands import Sit
from companion.engine.view.model import PlaceView
from companion.storage.model import LOOKS, Seat
from companion.storage.players import (
    Merge,
    SavedPlayer,
    WouldMerge,
    add_player,
    change_player,
    last_merge,
    remove_player,
    saved_players,
)
from companion.storage.store import Store
from kv import theme

PER_PAGE = 12


class Vacancy(NamedTuple):
    """A seat that wants a name, with all the seats at its `table`. `fill` hears the name."""

    look: Seat
    table: tuple[Seat, ...]
    fill: Callable[[str], object]


def vacancy_at(app: BaseApp, number: int, look: Seat, table: tuple[Seat, ...]) -> Vacancy:
    """Gives the vacancy of a place while people join, or of a seat in a game."""
    return Vacancy(look, table, lambda name: app.send(Sit(number, name)))


class PlayersScreen(Page):
    """The saved players, to look after or to fill a `vacancy`. A `place` can have a stand-in instead."""

    choosing = BooleanProperty(False)
    why_no_stand_in = StringProperty()

    def enter(self, vacancy: Vacancy | None = None, place: PlaceView | None = None) -> None:
        self._saved: list[SavedPlayer] = []
        if place and (lobby := self.app.view.lobby):
            vacancy = vacancy_at(self.app, place.number, place.seat, lobby.seats)
            self._place, self.choosing, self.why_no_stand_in = place.number, True, lobby.why_no_stand_in
        self._vacancy = vacancy
        self.title = _("Who sits here?") if vacancy else _("Players")
        self.ask(saved_players, self._hear)

    def new_player(self) -> None:
        if self._vacancy is None:
            look = len(self._saved) % LOOKS
            self.app.go("player", form=PlayerForm(None, "", look, look))
        else:
            name_newcomer(self.app, self._vacancy, steps_back=2)

    def seat_nameless(self, controller: str) -> None:
        self.app.send(Sit(self._place, controller=controller))
        self.app.back()

    def show_page(self) -> None:
        set_children(self.ids.grid, map(self._chip, self.ids.pager.page_of(self._saved, PER_PAGE)), PER_PAGE)

    def _chip(self, player: SavedPlayer) -> Key:
        chip = player_chip(player, text=player.name, font_size=22, art_size=32, align="left")
        chip.chosen = bool(self._vacancy and any(seat.player == player.id for seat in self._vacancy.table))
        chip.bind(on_tap=partial(self._pick, player))
        return chip

    def _hear(self, saved: list[SavedPlayer]) -> None:
        self._saved, self.ids.listing.empty = saved, not saved
        self.show_page()

    def _pick(self, player: SavedPlayer, _key: Key) -> None:
        if self._vacancy is None:
            self.app.go("player", form=PlayerForm(*player))
        else:
            self._vacancy.fill(player.name)
            self.app.back()


@dataclass
class PlayerForm:
    id: str | None
    name: str
    colour: int
    shape: int


class NameField(Painted):
    text = StringProperty()
    look = ObjectProperty(Seat(0, 0))

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.PANEL)
        mark, words = pen.box.inset(14, 4).cut_left(36, 12)
        pen.art(shape_of(self.look), mark, colour_of(self.look))
        taken = pen.text(self.text, words.cut_right(20)[1], 32, colour_of(self.look), bold=True, elide=True)
        caret, rest = words.cut_left(taken.w + 2)[1].cut_left(3, 6)
        pen.plate(caret.middle(3, 34), theme.PAPER, 1)
        if not self.text:
            pen.text(_("Type a name"), rest, 22, theme.MUTED)


LAYERS = (
    ("abc", "qwertyuiop" "asdfghjklç" "zxcvbnm'-."),
    ("áãé", "áàâãäåæéèê" "ëíìîïñóòôõ" "öøœúùûüýßÿ"),
    ("čłş", "ąćčďđęěğıł" "ńňőřśšşťůű" "źżžðþāēīōū"),
    ("123", "1234567890" "!?#&@*+=/_" '()[],:;%$"'),
)  # fmt: skip


class PlayerScreen(Page):
    """The form for a saved player's name, colour and shape, over a keyboard."""

    saved = BooleanProperty(False)
    merge = ObjectProperty(None, allownone=True)
    letters = StringProperty(LAYERS[0][1])
    capital = BooleanProperty(False)

    def enter(self, form: PlayerForm, then: Callable[[SavedPlayer], None] | None = None) -> None:
        self._form, self._then = form, then
        self.saved = form.id is not None
        self.title = _("Change player") if self.saved else _("New player")
        for trait, row in (("colour", self.ids.colours), ("shape", self.ids.shapes)):
            for index in range(LOOKS):
                row.add_widget(Key(fill=theme.PANEL, art_size=28, on_tap=partial(self._choose, trait, index)))
        for _letter in LAYERS[0][1]:
            key = Key(font_size=26, bold=False, rapid=True, on_tap=lambda tapped: self.typed(tapped.text))
            self.ids.letters.add_widget(key)
        for title, letters in LAYERS:
            self.ids.layers.add_widget(Key(text=title, rapid=True, on_tap=partial(self._use_layer, letters)))
        self.bind(letters=self._label_keyboard, capital=self._label_keyboard)
        self._label_keyboard()
        if player_id := form.id:
            self.ask(lambda store: last_merge(store, player_id), partial(setattr, self, "merge"))
        self._show()

    def typed(self, text: str) -> bool:
        name = self._form.name
        if text == "\n":
            self.save()
        elif text == "\b":
            self._form.name = name[:-1]
        elif len(name + text) > LONGEST_NAME:
            self.app.say(_("A name has at most {longest} characters.").format(longest=LONGEST_NAME))
        elif text.isprintable():
            self._form.name = (name + text).lstrip()
        self._show()
        return True

    def save(self) -> None:
        self._save(replace(self._form))

    def unmerge(self) -> None:
        merge: Merge = self.merge
        detail = ngettext(
            "{other} gets {count} game back, and this player is called {name} again.",
            "{other} gets {count} games back, and this player is called {name} again.",
            merge.games,
        )
        self.app.question(
            _("Undo the merge?"),
            detail.format(other=merge.other_name, count=merge.games, name=merge.name_before),
            Choice(_("Keep")),
            Choice(_("Undo"), partial(self._save, replace(self._form, name=merge.name_before)), theme.GOLD),
        )

    def remove(self) -> None:
        def forget(store: Store) -> None:
            remove_player(store, self._form.id or "")

        self.app.question(
            _("Remove this player?"),
            _("Their games stay in the history."),
            Choice(_("Keep")),
            Choice(_("Remove"), partial(self.ask, forget, lambda _none: self.app.back()), theme.FIRE),
        )

    def _save(self, form: PlayerForm, may_merge: bool = False) -> None:
        self.ask(partial(_store_player, form, may_merge), partial(self._hear, form))

    def _ask_to_merge(self, form: PlayerForm, merge: Merge) -> None:
        detail = ngettext(
            "{other} already has {count} game. Merging adds it to those of {name}. It can be undone.",
            "{other} already has {count} games. Merging adds them to those of {name}. It can be undone.",
            merge.games,
        )
        self.app.question(
            _("Are they the same person?"),
            detail.format(other=merge.other_name, count=merge.games, name=merge.name_before),
            Choice(_("Keep apart")),
            Choice(_("Merge"), partial(self._save, form, may_merge=True), theme.GOLD),
        )

    def _hear(self, form: PlayerForm, outcome: SavedPlayer | BadName | WouldMerge) -> None:
        if isinstance(outcome, BadName):
            self.app.say(str(outcome))
        elif isinstance(outcome, WouldMerge):
            self._ask_to_merge(form, outcome.merge)
        elif self._then is None:
            self.app.back()
        else:
            self._then(outcome)

    def _use_layer(self, letters: str, _key: Key) -> None:
        self.letters = letters

    def _label_keyboard(self, *_change: object) -> None:
        for key, letter in zip(self.ids.letters.children[::-1], self.letters, strict=True):
            key.text = letter.upper() if self.capital and len(letter.upper()) == 1 else letter
        for key, (_title, letters) in zip(self.ids.layers.children[::-1], LAYERS, strict=True):
            key.chosen = letters == self.letters

    def _choose(self, trait: str, index: int, _key: Key) -> None:
        setattr(self._form, trait, index)
        self._show()

    def _show(self) -> None:
        form = self._form
        self.ids.field.text, self.ids.field.look = form.name, Seat(form.colour, form.shape)
        self.capital = form.name[-1:] in ("", " ", "-")
        for row, looks in (
            (self.ids.colours, [Seat(index, form.shape) for index in range(LOOKS)]),
            (self.ids.shapes, [Seat(form.colour, index) for index in range(LOOKS)]),
        ):
            for key, look in zip(row.children[::-1], looks, strict=True):
                key.art, key.tint, key.chosen = shape_of(look), colour_of(look), look == self.ids.field.look


def name_newcomer(app: BaseApp, vacancy: Vacancy, steps_back: int) -> None:
    """Opens the form for a new player, who is seated once saved."""

    def take_the_seat(player: SavedPlayer) -> None:
        vacancy.fill(player.name)
        app.back(steps_back)

    app.go("player", form=PlayerForm(None, "", vacancy.look.colour, vacancy.look.shape), then=take_the_seat)


def _store_player(form: PlayerForm, may_merge: bool, store: Store) -> SavedPlayer | BadName | WouldMerge:
    try:
        if form.id is None:
            return add_player(store, form.name, form.colour, form.shape)
        return change_player(store, SavedPlayer(*astuple(form)), may_merge=may_merge)
    except (BadName, WouldMerge) as error:
        return error
