"""The speaker and the voice, as one client of the engine."""

import threading
import time
from pathlib import Path
from typing import TYPE_CHECKING

from companion.core.game import Games
from companion.core.language import N_, _
from companion.engine.view.model import Cause, View
from companion.feedback.speaker import Speaker
from companion.feedback.voices import Voice, installed_voices
from hardware.timer import Clock

if TYPE_CHECKING:
    from companion.feedback.announcer import Announcer

TEST_SENTENCE = N_("This is the voice that calls the game.")
TEST_EFFECT, TEST_EFFECT_SECONDS = "hire", 0.6


class Sound:
    """Follows views with the speaker's settings and the voice. Effects come from the pattern player.

    Voices are looked for in `data`. New clips go there too, unless a `scratch` folder is given.
    """

    def __init__(
        self,
        speaker: Speaker,
        games: Games,
        data: Path,
        scratch: Path | None = None,
        clock: Clock = time.monotonic,
    ) -> None:
        self.speaker = speaker
        self.announcer: Announcer | None = None
        self._games = games
        self._data = data
        self._scratch = scratch
        self._clock = clock
        self._view: View | None = None
        self._speaking_with: tuple[str, list[Voice]] = ("", [])
        self._lock = threading.Lock()
        self._closed = False

    def voice(self, language: str) -> Voice | None:
        """Gives the voice that speaks, or that would if it were on."""
        if (announcer := self.announcer) and self._speaking_with[0] == language:
            return announcer.cache.voice
        return next(iter(installed_voices(self._data, language)), None)

    def follow(self, view: View) -> None:
        before, self._view = self._view, view
        settings = view.settings
        changed = before is None or before.settings != settings
        if changed:
            volume = 0 if settings.mute else settings.volume / 100
            self.speaker.configure(volume, settings.sound_card, quiet=settings.quiet)
        self.speaker.keep_open(view.game is not None)
        # A voice may have been fetched since the last game.
        if changed or (view.game and view.game.cause is Cause.OPENED):
            with self._lock:
                if not self._closed:
                    self._choose_voice(view)
        if self.announcer:
            self.announcer.follow(view)

    def test(self) -> None:
        self.speaker.play(TEST_EFFECT)
        if announcer := self.announcer:
            announcer.say_instead(_(TEST_SENTENCE), TEST_EFFECT_SECONDS)

    def seconds_of_speech_left(self) -> float:
        """Gives a time before which the voice will not have finished, or 0 if nobody can hear it."""
        announcer = self.announcer
        return announcer.seconds_left() if announcer and self.speaker.is_open else 0.0

    def close(self) -> None:
        with self._lock:
            self._closed = True
        if self.announcer:
            self.announcer.close()
        self.speaker.close()

    def _choose_voice(self, view: View) -> None:
        language = view.settings.language
        voices = [] if view.settings.voice == "off" else installed_voices(self._data, language)
        if (language, voices) == self._speaking_with:
            return
        self._speaking_with = (language, voices)
        if self.announcer:
            self.announcer.close()
        self.announcer = self._start_announcer(voices) if voices else None

    def _start_announcer(self, voices: list[Voice]) -> "Announcer":
        from companion.feedback.announcer import Announcer
        from companion.feedback.speech_cache import SpeechCache

        kept = self._data / "cache" / "speech"
        cache = SpeechCache(self._scratch, voices, kept) if self._scratch else SpeechCache(kept, voices)
        announcer = Announcer(self.speaker, cache, self._games, self._clock)
        announcer.prepare_sentences([_(TEST_SENTENCE)])
        announcer.start()
        return announcer
