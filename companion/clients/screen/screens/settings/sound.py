"""The speaker's volume and card, the voice, and a test of them."""

from functools import partial

from kivy.properties import StringProperty

from companion.clients.screen.screens.screen import Page
from companion.clients.screen.widgets.controls import Segment
from companion.core.language import _
from companion.engine.view.model import View
from companion.feedback.speech.voices import ESPEAK
from companion.system.audio import HDMI, JACK, SYSTEM_OUTPUT, USB, Card, cards_to_try

VOLUMES = (20, 40, 60, 80, 100)
MOST_CARDS = 4
LOOK_SECONDS = 2.0
_CARD_KINDS = {USB: "USB", HDMI: "HDMI"}


class SoundScreen(Page):
    card_detail = StringProperty()
    voice_detail = StringProperty()
    why_no_test = StringProperty()

    def enter(self) -> None:
        voices = (
            Segment("off", _("Off")),
            Segment("highlights", _("Highlights")),
            Segment("steps", _("Every step")),
        )
        self.ids.volume.offer(
            [Segment(level, f"{level}%") for level in VOLUMES], partial(self._set, "volume")
        )
        self.ids.voice.offer(voices, partial(self._set, "voice"))
        self._cards: list[Card] | None = None
        self._tested = self.app.settings
        self._look()

    def show(self, view: View) -> None:
        settings, cards = view.settings, self._cards or []
        picked = next((card for card in cards if card.id == settings.sound_card), None)
        best = picked or next(iter(cards), None)
        if best is None:
            self.card_detail = _("Plug in a USB speaker for effects and a voice.")
        else:
            self.card_detail = best.name or _("The system’s own output.")
        sound = self.app.buttons.sound
        voice = sound.voice(settings.language) if sound else None
        self.voice_detail = _voice_detail(voice.engine if voice else None)
        self.why_no_test = (
            _("Mute is on.") if settings.mute else "" if best else _("No sound card was found.")
        )
        self.ids.volume.show(settings.volume)
        self.ids.card.show(picked.id if picked else "")
        self.ids.voice.show(
            settings.voice if voice else "off", lambda _level: "" if voice else self.voice_detail
        )
        if (settings.volume, settings.sound_card) != (self._tested.volume, self._tested.sound_card):
            self.test()
        self._tested = settings

    def test(self) -> None:
        if sound := self.app.buttons.sound:
            sound.test()

    def _set(self, name: str, value: object) -> None:
        self.change(**{name: value})

    def _look(self) -> None:
        """Looks again for speakers, so that one plugged in now appears on the page."""
        if (cards := cards_to_try()) != self._cards:
            self._cards = cards
            own = [card for card in cards if card != SYSTEM_OUTPUT][:MOST_CARDS]
            self.ids.card.clear_widgets()
            self.ids.card.offer([Segment("", _("Auto")), *_segments(own)], partial(self._set, "sound_card"))
            self.show(self.app.view)
        self.after(LOOK_SECONDS, self._look)


def _segments(cards: list[Card]) -> list[Segment]:
    """Names each card by its kind, with a number if there are several of that kind."""
    kinds = {**_CARD_KINDS, JACK: _("Jack")}
    labels = [kinds.get(card.kind, _("Board")) for card in cards]
    return [
        Segment(card.id, f"{label} {labels[: index + 1].count(label)}" if labels.count(label) > 1 else label)
        for index, (card, label) in enumerate(zip(cards, labels, strict=True))
    ]


def _voice_detail(engine: str | None) -> str:
    if engine is None:
        return _("No voice is installed. The manual says how to get one.")
    if engine == ESPEAK:
        return _("The manual says how to get a clearer voice.")
    return _("Calls turns, shots and explosions by name")
