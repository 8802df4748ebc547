"""Which speech engine and voice this machine has for a language."""

import shutil
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

PIPER, ESPEAK = "piper", "espeak-ng"

# By their model cards, john's recordings are in the public domain and cadu's are CC0.
PIPER_VOICES = {"en": "en_US-john-medium", "pt_BR": "pt_BR-cadu-medium"}
ESPEAK_VOICES = {"en": "en-us", "pt_BR": "pt-br"}


class Voice(NamedTuple):
    """A speech engine's voice. `model` is the path of a Piper voice, or espeak-ng's name for one."""

    engine: str
    model: str


def piper_model(data: Path, language: str) -> Path:
    return data / "voices" / f"{PIPER_VOICES.get(language, PIPER_VOICES['en'])}.onnx"


def has_piper() -> bool:
    return find_spec("piper") is not None


def installed_voices(data: Path, language: str) -> list[Voice]:
    """Lists the voices, best first, without importing an engine."""
    voices = []
    if (model := piper_model(data, language)).is_file() and has_piper():
        voices.append(Voice(PIPER, str(model.absolute())))
    if shutil.which(ESPEAK):
        voices.append(Voice(ESPEAK, ESPEAK_VOICES.get(language, ESPEAK_VOICES["en"])))
    return voices
