"""Carries out a client's messages, or says why not."""

import asyncio
import time
from collections.abc import Awaitable, Callable

from companion.clients.phones.claims import Person, new_secret
from companion.clients.phones.client import Client
from companion.clients.phones.downloads import Downloads
from companion.clients.phones.messages import PAGE, PUBLIC, Message, read_message
from companion.clients.phones.page_view import rules_view
from companion.clients.phones.room import Room
from companion.core.house_rules import defaults
from companion.core.language import _, speaking
from companion.core.move import Move
from companion.core.names import BadName, clean_name, name_key
from companion.engine import commands
from companion.engine.commands import Refusal
from companion.engine.view.model import PlaceView
from companion.records.errors import Unreadable
from companion.records.notation import read_move
from companion.storage.players import player_called

NO_REVISION = -1
OLDEST_TAP = 2.5
"""Seconds. The page stamps a tap with the last pong, so one that was held up in the network is known."""


class Actions:
    """Each type of message has a method. `announce` tells the table's own screen of a newcomer."""

    def __init__(self, room: Room, downloads: Downloads, announce: Callable[[str], object]) -> None:
        self._room = room
        self._downloads = downloads
        self._announce = announce
        self._joining = asyncio.Lock()

    async def take(self, client: Client, text: str | None) -> None:
        with speaking(self._room.language_of(client)):
            try:
                message = read_message(text, PAGE if client.page else PUBLIC)
                action: Callable[[Client, Message], Awaitable[Refusal | None]]
                action = getattr(self, f"_{message['type']}")
                refusal = _too_old(client, message) or await action(client, message)
            except Unreadable as fault:
                refusal = Refusal("unreadable", str(fault))
        if refusal is not None:
            client.send({"type": "refused", "reason": refusal.kind, "why": refusal.why})

    async def _sit(self, client: Client, message: Message) -> Refusal | None:
        room, seat = self._room, message["seat"]
        company = room.moment.company
        if seat in room.game.holders:
            return _taken()
        if company is None or seat not in room.game.people:
            return Refusal("illegal", _("No person has that seat."))
        if room.game.number_of(client.key) is not None:
            return _seated_already()
        key = self._reserve(client, room.game.people[seat])
        await room.submit(client, commands.ForgetSecrets(seat))
        await self._hand_key(client, key, {"type": "seated", "seat": seat})
        if room.moment.under_way:
            with speaking(room.moment.settings.language):
                self._announce(_("A phone has taken {name}’s seat.").format(name=company.setup.names[seat]))
        return None

    async def _move(self, client: Client, message: Message) -> Refusal | None:
        move = self._own_move(client, message)
        if isinstance(move, Refusal):
            return move
        return await self._room.submit(client, commands.Play(move, self._revision(message), by_phone=True))

    async def _seal(self, client: Client, message: Message) -> Refusal | None:
        move = self._own_move(client, message)
        if isinstance(move, Refusal):
            return move
        return await self._room.submit(client, commands.Seal(move, self._revision(message)))

    async def _undo(self, client: Client, message: Message) -> Refusal | None:
        return await self._from_seat(client, lambda seat: commands.Undo(self._revision(message), seat))

    async def _token(self, client: Client, message: Message) -> Refusal | None:
        return await self._from_seat(
            client, lambda seat: commands.NoteToken(seat, message["token"], message["value"])
        )

    async def _done(self, client: Client, message: Message) -> Refusal | None:
        seen = str(message.get("waits_for", ""))
        return await self._from_seat(client, lambda _seat: commands.ClearCard(self._revision(message), seen))

    async def _go(self, client: Client, _message: Message) -> Refusal | None:
        return await self._from_seat(client, lambda _seat: commands.GoOn())

    async def _rematch(self, client: Client, message: Message) -> Refusal | None:
        position = self._room.moment.facts.get(None)
        if position and not position["over"]:
            return Refusal("illegal", _("The game is not over yet."))
        return await self._from_seat(client, lambda _seat: commands.Rematch(self._revision(message)))

    async def _join(self, client: Client, message: Message) -> Refusal | None:
        async with self._joining:
            return await self._take_place(client, message)

    async def _take_place(self, client: Client, message: Message) -> Refusal | None:
        """Takes a guest's place, or a free one. A name seats that saved player there, or a new one."""
        room, number = self._room, message["place"]
        lobby = room.moment.lobby(room.language_of(client))
        if lobby is not None and message.get("free") is True:  # It may have gone while the name was typed.
            free = [place.number for place in lobby.places if not place.name]
            if not free:
                return Refusal("taken", _("Every place is taken."))
            number = next((each for each in free if each >= number), free[0])
        place = lobby.place(number) if lobby else None
        if place is None:
            return Refusal("illegal", _("Nobody is choosing players just now."))
        if number in room.lobby.holders or (place.name and number not in room.lobby.people):
            return _taken()
        if room.lobby.number_of(client.key) is not None:
            return _seated_already()
        if not place.named and (refusal := await self._seat_guest(client, place, message["name"])):
            return refusal
        if number not in room.lobby.people:
            return _taken()
        await self._hand_key(client, self._reserve(client, room.lobby.people[number]), {"type": "joined"})
        return None

    async def _seat_guest(self, client: Client, place: PlaceView, typed: str) -> Refusal | None:
        room, player = self._room, None
        if typed.strip():
            try:
                name = clean_name(typed)
            except BadName as fault:
                return Refusal("illegal", str(fault))
            if any(person.name == name_key(name) for person in room.lobby.people.values()):
                return Refusal("taken", _("{name} has a place already.").format(name=name))
            player = await room.ask(
                lambda store: player_called(store, name, place.seat.colour, place.seat.shape)
            )
        return await room.submit(client, commands.Join(place.number, player))

    async def _stand(self, client: Client, _message: Message) -> Refusal | None:
        """Gives the seat up, and while people join, the place too."""
        room = self._room
        place = room.lobby.number_of(client.key)
        room.claims.drop(client.key)
        room.save_claims()
        room.refresh()
        return None if place is None else await room.submit(client, commands.Leave(place))

    async def _start(self, client: Client, _message: Message) -> Refusal | None:
        if self._room.lobby.number_of(client.key) is None:
            return _no_seat()
        return await self._room.submit(client, commands.Start())

    async def _rules(self, client: Client, _message: Message) -> None:
        room = self._room
        lobby, company = room.moment.lobby(), room.moment.company
        games = room.engine.games
        if lobby is not None:
            played = {lobby.key: lobby.house_rules}
        elif company is not None:
            played = {company.game.key: company.setup.house_rules}
        else:
            played = {key: defaults(game.rules.HOUSE_RULES) for key, game in games.items()}
        shown = [rules_view(games[key], rules, room.moment.settings) for key, rules in played.items()]
        client.send({"type": "rules", "games": shown})

    async def _download(self, client: Client, message: Message) -> Refusal | None:
        return self._downloads.request(client, message["what"])

    def _reserve(self, client: Client, person: Person) -> str:
        """Holds the seat against every other phone, before anything is waited for."""
        room, key = self._room, new_secret()
        room.claims.drop(client.key)
        room.claims.give(person, key)
        room.reseat()
        return key

    async def _hand_key(self, client: Client, key: str, answer: Message) -> None:
        room = self._room
        room.save_claims()
        await room.drain()
        client.key, client.shown = key, None
        client.send({**answer, "key": key})
        room.refresh()

    def _own_move(self, client: Client, message: Message) -> Move | Refusal:
        company, seat = self._room.moment.company, self._room.game.number_of(client.key)
        move = read_move(message["move"], company.game, company.setup) if company else None
        if move is None or seat is None:
            return _no_seat()
        return move if move.seat == seat else Refusal("not-yours", _("That is not your seat’s move."))

    async def _from_seat(self, client: Client, command: Callable[[int], commands.Command]) -> Refusal | None:
        seat = self._room.game.number_of(client.key)
        return _no_seat() if seat is None else await self._room.submit(client, command(seat))

    def _revision(self, message: Message) -> int:
        """A revision that has not been sent yet may be another game's, with other seats."""
        revision: int = message["revision"] - self._room.epoch
        return revision if revision <= self._room.moment.revision else NO_REVISION


def _too_old(client: Client, message: Message) -> Refusal | None:
    stamp = message.get("clock")
    if client.page and isinstance(stamp, float) and time.monotonic() - stamp > OLDEST_TAP:
        return Refusal("stale", _("That tap took too long to reach the table, so it did nothing."))
    return None


def _no_seat() -> Refusal:
    return Refusal("not-yours", _("Take a seat first."))


def _taken() -> Refusal:
    return Refusal("taken", _("That seat is taken. It can be freed on the table’s screen, under Phones."))


def _seated_already() -> Refusal:
    return Refusal("illegal", _("You have a seat already."))
