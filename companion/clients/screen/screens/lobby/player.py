"""A saved player's name, colour and shape."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion.clients.screen.base_app import BaseApp
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.screens.screen import Page
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.key import Key
from companion.clients.screen.widgets.sheet import Choice
from companion.core.language import _, ngettext
from companion.core.names import LONGEST_NAME, BadName
from companion.engine.commands import Command
from companion.storage.model import LOOKS, Seat
from companion.storage.players import (
    Merge,
    SavedPlayer,
    WouldMerge,
    add_player,
    change_player,
    last_merge,
    remove_player,
)
from companion.storage.store import Store
from kv import theme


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


class PlayerScreen(Page):
    layouts = ("widgets/keyboard",)

    saved = BooleanProperty(False)
    merge = ObjectProperty(None, allownone=True)

    def enter(self, form: PlayerForm, then: Callable[[SavedPlayer], None] | None = None) -> None:
        self._form, self._then = form, then
        self.saved = form.id is not None
        self.title = _("Change player") if self.saved else _("New player")
        for trait, row in (("colour", self.ids.colours), ("shape", self.ids.shapes)):
            for index in range(LOOKS):
                key = Key(fill=theme.PANEL, art_size=28)
                key.bind(on_tap=partial(self._choose, trait, index))
                row.add_widget(key)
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
        player_id = self._form.id
        if player_id is None:
            return
        removal = partial(
            self.ask, lambda store: remove_player(store, player_id), lambda _none: self.app.back()
        )
        self.app.question(
            _("Remove this player?"),
            _("Their games stay in the history."),
            Choice(_("Keep")),
            Choice(_("Remove"), removal, theme.FIRE),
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

    def _choose(self, trait: str, index: int, _key: Key) -> None:
        setattr(self._form, trait, index)
        self._show()

    def _show(self) -> None:
        form = self._form
        self.ids.field.text, self.ids.field.look = form.name, Seat(form.colour, form.shape)
        self.ids.keyboard.capital = form.name[-1:] in ("", " ", "-")
        for row, looks in (
            (self.ids.colours, [Seat(index, form.shape) for index in range(LOOKS)]),
            (self.ids.shapes, [Seat(form.colour, index) for index in range(LOOKS)]),
        ):
            for key, look in zip(row.children[::-1], looks, strict=True):
                key.art, key.tint, key.chosen = shape_of(look), colour_of(look), look == self.ids.field.look


def name_newcomer(
    app: BaseApp, look: Seat, seat_them: Callable[[SavedPlayer], Command], steps_back: int
) -> None:
    """Opens the form for a new player, who is seated once saved."""

    def take_the_seat(player: SavedPlayer) -> None:
        app.send(seat_them(player))
        app.back(steps_back)

    app.go("player", form=PlayerForm(None, "", look.colour, look.shape), then=take_the_seat)


def _store_player(form: PlayerForm, may_merge: bool, store: Store) -> SavedPlayer | BadName | WouldMerge:
    try:
        if form.id is None:
            return add_player(store, form.name, form.colour, form.shape)
        return change_player(
            store, SavedPlayer(form.id, form.name, form.colour, form.shape), may_merge=may_merge
        )
    except (BadName, WouldMerge) as error:
        return error
