"""Makes the voice's phrases, as a table does on its first evening. Names are left for the table to make."""

from pathlib import Path

from companion.feedback.announcer import Announcer
from companion.feedback.speaker import Speaker
from companion.feedback.speech_cache import SpeechCache
from companion.feedback.voices import installed_voices
from companion.games import GAMES

DATA = Path("/var/lib/boomtable")

cache = SpeechCache(DATA / "cache/speech", installed_voices(DATA, "en"))
Announcer(Speaker(), cache, GAMES)
cache.wait()
