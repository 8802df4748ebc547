"""Text as clips. It runs in a worker, apart from the table, because Piper is large, slow and GPL."""

import io
import json
import os
import subprocess
import sys
import wave
from array import array
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

from companion.feedback.clips import FULL_SCALE, duration, write_wav
from companion.feedback.voices import ESPEAK, PIPER, Voice
from companion.system.audio import RATE

PEAK = 0.8
BRISK = ">"
"""Starts the text of a clip that must be short. No name can hold it."""
BRISK_SECONDS = 0.7
"""A stop's word fits in this, so that it is heard out before a hold plays the stop."""
_CALL_SPEED = 0.88
"""Any faster, and Piper's "take" is heard as "tick"."""
_BRISK_SPEEDS = (1.1, 1.3, 1.55, 1.85)
_BLOCK = RATE // 50
_AUDIBLE, _BREATH = 0.02, 0.25
_PAUSE_BLOCKS, _MARGIN_BLOCKS = 10, 3

Synthesise = Callable[[str, float], bytes]
"""Takes a text, and a speed at which 1 is usual."""


def make_clip(voice: Voice, text: str, path: Path) -> None:
    synthesise = _piper(voice.model) if voice.engine == PIPER else partial(_espeak, voice.model)
    unfinished = path.with_suffix(".part")
    with unfinished.open("wb") as file:
        write_wav(file, _clip(synthesise, text))
        file.flush()
        os.fsync(file.fileno())
    unfinished.replace(path)


def _clip(synthesise: Synthesise, text: str) -> bytes:
    for speed in _BRISK_SPEEDS if text.startswith(BRISK) else (_CALL_SPEED,):
        samples = tidied(synthesise(text.removeprefix(BRISK), speed))
        if duration(samples) <= BRISK_SECONDS:
            break
    return samples


@cache
def _piper(model: str) -> Synthesise:
    # Unless this is set before it loads, ONNX Runtime reports its use to Microsoft.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime
    from piper import PiperConfig, PiperVoice, SynthesisConfig

    # Piper's own loader takes every core, and the stand-ins and the screen need theirs.
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    voice = PiperVoice(
        config=PiperConfig.from_dict(json.loads(Path(f"{model}.json").read_bytes())),
        session=onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"]),
    )
    if voice.config.sample_rate != RATE:
        sys.exit(f"The voice is not at {RATE} Hz.")

    def synthesise(text: str, speed: float) -> bytes:
        # A clip is kept for good, so none of Piper's random variation, which slurs a word now and then.
        style = SynthesisConfig(length_scale=1.15 / speed, noise_scale=0.0, noise_w_scale=0.0)
        return b"".join(chunk.audio_int16_bytes for chunk in voice.synthesize(text, style))

    return synthesise


def _espeak(model: str, text: str, speed: float) -> bytes:
    command = [ESPEAK, "-v", model, "-s", str(round(160 * speed)), "-b", "1", "--stdin", "--stdout"]
    # It plays nothing here, but would still look for PulseAudio, and leave files in the user's home.
    environment = {**os.environ, "PULSE_SERVER": os.devnull}
    spoken = subprocess.check_output(command, input=text.encode(), env=environment)
    if not spoken:
        return b""
    with wave.open(io.BytesIO(spoken)) as file:
        return bytes(file.readframes(len(spoken)))


def tidied(samples: bytes) -> bytes:
    """Makes it as loud as every other clip, and cuts the silence and any breath that Piper adds."""
    values = array("h", samples)
    levels = [max(map(abs, values[start : start + _BLOCK])) for start in range(0, len(values), _BLOCK)]
    if not (peak := max(levels, default=0)):
        return b""
    audible = [block for block, level in enumerate(levels) if level > _AUDIBLE * peak]
    last = max(block for block in audible if levels[block] > _BREATH * peak)
    for block in audible:
        if last < block <= last + _PAUSE_BLOCKS:
            last = block
    kept = values[max(0, audible[0] - _MARGIN_BLOCKS) * _BLOCK : (last + _MARGIN_BLOCKS) * _BLOCK]
    gain = PEAK * FULL_SCALE / peak
    return array("h", (round(value * gain) for value in kept)).tobytes()
