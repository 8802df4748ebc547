"""`view`: the one projection of the state, for the table itself or for one phone."""

from functools import lru_cache
from typing import Any

from companion.core.language import N_, _, speaking
from companion.core.parts.secrets import secrets_of
from companion.core.parts.view import Instruction, Offer
from companion.engine import notes
from companion.engine.commands import UNDO
from companion.engine.state import LiveGame, Mode, Question, State
from companion.engine.view.game import game_view
from companion.engine.view.lobby import lobby_view
from companion.engine.view.model import GameView, LobbyView, OwnView, PhoneSeat, QuestionView, View, Viewer
from companion.engine.view.offers import SEAL, PhoneOffers, offers_of
from companion.engine.view.veil import public_facts, seat_facts

_QUESTIONS = {
    "seat": N_("A phone asks for {name}’s seat."),
    "watch": N_("A screen that knows the short code asks to watch."),
    "backup": N_("{asker} asks for a backup of all games and settings."),
    "history": N_("{asker} asks for the history, with every game’s record."),
    "record": N_("{asker} asks for the record of the game last played."),
    "arrival": N_("Give {name} a seat?"),
}


def view(state: State, viewer: Viewer) -> View:
    """Gives all that this viewer may know. Any thread may call it, and what viewers share is made once."""
    language = viewer.language or state.settings.language
    with speaking(language):
        if viewer.phone is None:
            return _shared(state, viewer._replace(language=language))
        shared = _shared(state, Viewer("", language))
        return shared._replace(own=_own(state, viewer.phone, shared))


@lru_cache(maxsize=8)
def _shared(state: State, viewer: Viewer) -> View:
    game = game_view(state, viewer) if state.live else None
    lobby = lobby_view(state, state.lobby) if state.lobby else None
    at_table, notice, question = viewer.phone is None, state.notice, state.question
    return View(
        mode=state.mode,
        settings=state.settings,
        saved=state.saved,
        revision=state.revision,
        game=game,
        lobby=lobby,
        phones=_phone_seats(state, lobby),
        notice=_(notice.sentence).format(name=notice.name) if notice else "",
        live_buttons=live_buttons(state) if at_table else frozenset(),
        handsets=state.handsets,
        question=_question_view(state, question) if question and at_table else None,
    )


def live_buttons(state: State) -> frozenset[int]:
    if state.lobby or (state.question and state.question.kind == "seat"):
        return frozenset(state.settings.button_order)
    return offers_of(state).live_buttons() if state.live else frozenset()


def _phone_seats(state: State, lobby: LobbyView | None) -> tuple[PhoneSeat, ...]:
    people, keys, live = state.people(bool(lobby)), state.keys(bool(lobby)), state.live
    if lobby is not None:
        sitters = {place.number: (place.name, place.seat) for place in lobby.places}
    else:
        sitters = {seat: (name, live.seats[seat - 1]) for seat, name in live.names.items()} if live else {}
    return tuple(
        PhoneSeat(number, *sitters[number], number in keys, keys.get(number) in state.connected)
        for number in people
    )


def _question_view(state: State, question: Question) -> QuestionView:
    seat, place = state.seat_of(question.asker), state.place_of(question.asker)
    name = state.lobby.guests[place].name if state.lobby and place else state.game.names[seat] if seat else ""
    asker = _("{name}’s phone").format(name=name) if name else _("A phone with no seat")
    text = _(_QUESTIONS[question.kind]).format(name=question.name or _("the newcomer"), asker=asker)
    yes, no = (_("Take a seat"), _("No")) if question.kind == "arrival" else (_("Allow"), _("Refuse"))
    return QuestionView(question.id, question.kind, text, yes, no, question.verdict)


@lru_cache(maxsize=2)
def _public_facts(live: LiveGame) -> dict[str, Any]:
    return public_facts(live)


def _own(state: State, key: str, shared: View) -> OwnView:
    live, game, seat = state.live, shared.game, state.seat_of(key)
    asked = next((question for question in reversed(state.questions) if question.asker == key), None)
    position = seat_facts(live, _public_facts(live), seat) if live else None
    own = OwnView(
        key in state.claims, seat, state.place_of(key), position, asked and _question_view(state, asked)
    )
    if live is None or game is None or shared.lobby is not None:
        return own._replace(title=shared.lobby.title if shared.lobby else "Boomtable")
    if seat is None:
        return own._replace(title=_("Paused") if state.paused else game.headline)
    offers = offers_of(state)
    phone, words = offers.of_phone(seat), offers.undo_words(seat)
    why = "" if words else _("The last move was not yours.") if game.undo else _("There is nothing to undo.")
    undo = Offer(UNDO, None, _("Undo"), words, "undo", why=why)
    title, urgent = _title(live, game, seat, phone)
    if state.mode is Mode.PAUSED:
        why, title, urgent = _("The game is paused."), _("Paused"), False
        phone = phone._replace(keys=tuple(offer._replace(why=why) for offer in phone.keys))
        undo = undo._replace(why=why)
    has_secrets = any(key.chosen for key in phone.keys) or any(token.detail for token in phone.tokens)
    leaving = _("The table will forget your face-down card and your tokens’ values.") if has_secrets else ""
    steps = _steps(live, game, seat, phone)
    return own._replace(
        title=title,
        urgent=urgent,
        steps=steps,
        offers=phone.keys,
        tokens=phone.tokens,
        repairs=phone.repairs,
        undo=undo,
        leaving=leaving,
    )


def _title(live: LiveGame, game: GameView, seat: int, phone: PhoneOffers) -> tuple[str, bool]:
    """Gives the headline, and whether the table is waiting for this seat."""
    secrets = secrets_of(live.game)
    if seat not in game.seats_in and not game.winners:
        return _("You are out"), False
    if secrets and any(key.id.startswith(SEAL) for key in phone.keys):
        return secrets.blind_title(), seat == game.acting
    if seat == game.acting == game.turn:
        return _("Your turn"), True
    if live.turn is None and not (phone.keys or game.winners):
        return _("Waiting for the others"), False
    return game.headline, any(key.takes_number for key in phone.keys)


def _steps(live: LiveGame, game: GameView, seat: int, phone: PhoneOffers) -> tuple[Instruction, ...]:
    """Picks a seat's own lines of the card, and those that fall to nobody in particular."""

    def is_mine(step: Instruction) -> bool:
        people = set(step.seats) - set(game.stand_ins)
        return bool(step.text) and (seat in people or not people)

    card, seals = game.card, [key for key in phone.keys if key.id.startswith(SEAL)]
    prompt = card.prompt
    if any(key.chosen for key in seals):
        prompt = Instruction(_("Your card is in"), _("It turns over by itself after the last one"))
    elif seals and notes.seal_note(live) is None:
        prompt = Instruction(_("Lay a card face down, and tap it"), _("Only you see it until it turns over"))
    lines = (Instruction(card.notice), *card.steps, *card.totals, *([prompt] if prompt else []))
    return tuple(filter(is_mine, lines))
