"""What the text table prints: all that happens at the table, whoever or whatever caused it."""

import time
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from itertools import groupby

from companion.clients.buttons import Buttons
from companion.core.game import Game
from companion.core.language import _, listed, ngettext, speaking
from companion.core.parts.secrets import secrets_of
from companion.core.parts.view import Instruction, final_offers
from companion.core.rules import Move
from companion.core.setup import spell
from companion.engine.commands import Refusal
from companion.engine.engine import Engine
from companion.engine.view.model import Card, Cause, GameView, State, View, Viewer
from companion.engine.view.projection import view
from companion.records.notation import usage
from hardware.panel import Status

_IMAGINARY_PANELS = ("mock", "none")


class Narrator:
    """A printer of views, with a thread of its own, so that a stopped terminal holds up nobody else.

    A view comes only once its move is saved, so what is printed is never lost. `view` is the last one
    printed. If `write` fails, `wait` raises the fault on the caller's thread.
    """

    def __init__(
        self, engine: Engine, buttons: Buttons, write: Callable[..., None], notices: Sequence[str] = ()
    ) -> None:
        self.view = view(engine.state, Viewer())._replace(game=None)
        self._engine = engine
        self._buttons = buttons
        self._write = write
        self._printer = ThreadPoolExecutor(1, "terminal")
        self._fault: Exception | None = None
        self._panel_news = list(notices)
        self.say(*notices)
        engine.on_refusal.append(lambda refusal, _command: self.say(refusal.why))
        engine.on_notices.append(lambda news: self.say(*news))
        buttons.on_status.append(self._hear_panel)
        self._hear_panel(self._buttons.panel.status)
        engine.subscribe(lambda state: self._print(partial(self._follow, state)))

    def close(self) -> None:
        self._printer.shutdown(wait=False)

    def say(self, *lines: str) -> None:
        """Prints lines after those that are waiting. Any thread may call it, and it never blocks."""
        self._print(lambda: lines)

    def refuse(self, refusal: Refusal) -> None:
        """Says why a typed move did nothing, as the buzzer does, and offers its remedy."""
        self._buttons.cues.refuse(refusal.seat)
        self.say(refusal.why, *([_type_for("insist", refusal.remedy)] if refusal.remedy else []))

    def wait(self) -> View:
        """Returns the latest view, once all that was asked of the engine so far is saved and printed."""
        self._engine.worker.wait()
        self._printer.submit(lambda: None).result()
        if self._fault is not None:
            raise self._fault
        return self.view

    def let_cues_finish(self) -> None:
        """Waits for the lights and the buzzer, if they are real ones."""
        if (game := self.wait().game) and _is_real(self._buttons.panel.status):
            time.sleep(max(0.0, game.ends - self._engine.clock()))

    def show(self, game: GameView) -> None:
        """Repeats the whole card, the position, and any question that waits."""
        self.say(*_card(game.card, Card()), *self._standing(game), *_question(self.view))

    def _print(self, lines: Callable[[], Iterable[str]]) -> None:
        def job() -> None:
            try:
                with speaking(self._engine.state.settings.language):
                    self._write(*lines())
            except Exception as fault:
                self._fault = fault

        with suppress(RuntimeError):  # It has been closed.
            self._printer.submit(job)

    def _follow(self, state: State) -> list[str]:
        before, self.view = self.view, (now := view(state, Viewer()))
        lines = self._news(now.game, before.game) if now.game else []
        if now.notice:
            lines.append(now.notice)
        if now.saved and not before.saved:
            lines.append(_("Everything is saved again."))
        if not now.saved and (lines or before.saved):
            lines.append(_("Not saved: the disk is full or cannot be written. Play goes on."))
        if now.question != before.question:
            lines += _question(now)
        return lines

    def _news(self, game: GameView, before: GameView | None) -> list[str]:
        if before is None or game.cause is Cause.OPENED:
            opening = _opening(self._engine.games[game.key], game)
            return [*opening, *_card(game.card, Card()), *self._standing(game)]
        if game.cause in (Cause.MOVED, Cause.JUMPED):
            card = _card(game.card, before.card if game.cause is Cause.MOVED else Card(), game.told)
            return ["", *game.told, *card, *_cues(game), *self._standing(game)]
        if game.cause is Cause.STEPPED:
            return _holds(game)[:1]
        prompt = _instructions([game.card.prompt] if game.card.prompt != before.card.prompt else [])
        if game.cause is Cause.DRAFTED:
            return [*_cues(game), *prompt, *_holds(game)]
        return [*prompt, *self._next(game)] if game.wait != before.wait else prompt

    def _standing(self, game: GameView) -> list[str]:
        return [*(f"  {line}" for line in game.picture), *self._next(game)]

    def _next(self, game: GameView) -> list[str]:
        """Says who is to act, and how."""
        lines = [game.headline]
        if game.turn not in game.stand_ins and (moves := _offers(self._engine.games[game.key], game)):
            lines.append(_("Moves: {moves}").format(moves=", ".join(moves)))
        if game.clock and game.clock.strict and game.clock.runs_from is not None:
            seconds = round(game.clock.left)
            sentence = ngettext("{name} has {count} second.", "{name} has {count} seconds.", seconds)
            lines.append(sentence.format(name=game.names[game.clock.seat], count=seconds))
        if game.wait:
            lines.append(_type_for("go", game.wait.label))
        return [*lines, *_holds(game)] if _is_real(self._buttons.panel.status) else lines

    def _hear_panel(self, status: Status) -> None:
        self._print(partial(self._panel_changed, status))

    def _panel_changed(self, status: Status) -> list[str]:
        news = _("The buttons are connected.") if _is_real(status) else ""
        if status.problem:
            from companion.system.panels import problem_sentence

            news = problem_sentence(status.problem)
        told, self._panel_news = self._panel_news, [news]
        return [news] if news and news not in told else []


def _type_for(word: str, label: str) -> str:
    """The sentence that stands for a key on the screen."""
    return _("Type “{word}” for: {label}").format(word=word, label=label)


def _is_real(status: Status) -> bool:
    return status.connected and status.kind not in _IMAGINARY_PANELS


def _opening(rules: Game, game: GameView) -> list[str]:
    lines = [_("{game}, with {players}.").format(game=game.title, players=listed([*game.names.values()]))]
    changed = [f"{name} = {spell(to)}" for name, to in rules.changed_rules(game.setup.house_rules).items()]
    if changed:
        lines.append(_("House rules: {rules}").format(rules=", ".join(changed)))
    if game.moves and game.told:
        text = ngettext("After {count} move. Last: {move}", "After {count} moves. Last: {move}", game.moves)
        lines.append(text.format(count=game.moves, move=game.told[0]))
    return lines


def _card(card: Card, printed: Card, told: Sequence[str] = ()) -> list[str]:
    """Words the card, less what is still on it from the one last `printed`."""
    kept = len(printed.steps) if card.steps[: len(printed.steps)] == printed.steps else 0
    totals = (total for total in card.totals if total not in printed.totals)
    return _instructions([Instruction(card.notice), *card.steps[kept:], *totals, card.prompt], told)


def _instructions(instructions: Iterable[Instruction | None], told: Sequence[str] = ()) -> list[str]:
    """Words each line, with its `lead` unless that has just been `told`."""
    lines, said = [], " ".join(told).casefold()
    for each in filter(None, instructions):
        lead = "" if each.lead.rstrip(".!").casefold() in said else each.lead
        if words := " ".join(filter(None, (lead, each.text, each.total and f"({each.total})"))):
            lines.append(f"* {words}")
    return lines


def _cues(game: GameView) -> list[str]:
    runs = groupby(_(beat.cue.title) for beat in game.beats if beat.cue)
    told = [title if (count := len(list(run))) == 1 else f"{title} ×{count}" for title, run in runs]
    return [_("Cue: {cues}").format(cues=", ".join(told))] if told else []


def _holds(game: GameView) -> list[str]:
    holds = {each.seat: each.title for each in game.highlights} | dict(game.counts)
    text = _("{name}, hold your button for: {action}")
    return [text.format(name=game.names[seat], action=action) for seat, action in holds.items()]


def _question(now: View) -> list[str]:
    if now.question is None:
        return []
    return [now.question.text, _("Type “allow” or “refuse”.")]


def open_offers(rules: Game, game: GameView) -> list[tuple[Move, bool]]:
    """Gives the moves on offer, each with whether it lacks its number.

    A total that the tray builds in drafts, key by key, is typed whole.
    """
    offers, secrets = list(final_offers(game.offers)), secrets_of(rules)
    if secrets and (drafts := [offer for offer in offers if offer.draft is not None]):
        seats = {game.acting, *(offer.target for offer in drafts)}
        return [(Move(seat, secrets.TOTAL), True) for seat in game.setup.seats if seat in seats]
    return [(offer.move, offer.takes_number) for offer in offers if offer.move and not offer.why]


def _offers(rules: Game, game: GameView) -> list[str]:
    """Spells the open offers as they are typed, with `|` between choices for the last word."""
    endings: dict[str, list[str]] = {}
    for move, takes_number in open_offers(rules, game):
        if takes_number:
            form = next(form for form in rules.rules.FORMS if form.verb == move.verb)
            endings[f"{move.seat} {usage(form)}"] = []
        else:
            stem = Move(None if move.seat == game.turn else move.seat, move.verb, move.args[:-1])
            endings.setdefault(f"{stem}" + " " * bool(move.args), []).extend(map(str, move.args[-1:]))
    return [
        stem + "|".join(sorted(words) if "".join(words).isdecimal() else words)
        for stem, words in endings.items()
    ]
