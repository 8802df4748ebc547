"""The program that turns text into clips, apart from the table because Piper is large, slow and GPL.

Its arguments are an engine, a model and a niceness. Each line of its input is `[text, path]` in JSON, and it
answers with an empty line once that file is written. It exits at the end of its input.
"""

import io
import json
import os
import subprocess
import sys
import wave
from array import array
from collections.abc import Callable
from functools import partial
from pathlib import Path

from companion.feedback.clips import FULL_SCALE, write_wav
from companion.feedback.speech.voices import ESPEAK, PIPER
from companion.machine.sound_mixer import RATE

PEAK = 0.8
_AUDIBLE = 0.02
_MARGIN = RATE // 12


def main(engine: str, model: str, niceness: str) -> None:
    if sys.platform != "win32":
        os.nice(int(niceness))
    synthesise = _piper(model) if engine == PIPER else partial(_espeak, model)
    for line in sys.stdin:
        text, name = json.loads(line)
        path = Path(name)
        unfinished = path.with_suffix(".part")
        with unfinished.open("wb") as file:
            write_wav(file, _tidied(synthesise(text)))
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
        print(flush=True)


def _piper(model: str) -> Callable[[str], bytes]:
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
    # A clip is kept for good, so none of Piper's random variation, which slurs a word now and then.
    style = SynthesisConfig(length_scale=1.1, noise_scale=0.0, noise_w_scale=0.0)
    return lambda text: b"".join(chunk.audio_int16_bytes for chunk in voice.synthesize(text, style))


def _espeak(model: str, text: str) -> bytes:
    command = [ESPEAK, "-v", model, "-s", "160", "-b", "1", "--stdin", "--stdout"]
    # It plays nothing here, but would still look for PulseAudio, and leave files in the user's home.
    environment = {**os.environ, "PULSE_SERVER": os.devnull}
    spoken = subprocess.check_output(command, input=text.encode(), env=environment)
    if not spoken:
        return b""
    with wave.open(io.BytesIO(spoken)) as file:
        return bytes(file.readframes(len(spoken)))


def _tidied(samples: bytes) -> bytes:
    """Without the silence at either end, and as loud as every other clip."""
    values = array("h", samples)
    peak = max(map(abs, values), default=0)
    if not peak:
        return b""
    audible = [index for index, value in enumerate(values) if abs(value) > _AUDIBLE * peak]
    kept = values[max(0, audible[0] - _MARGIN) : audible[-1] + _MARGIN]
    gain = PEAK * FULL_SCALE / peak
    return array("h", (round(value * gain) for value in kept)).tobytes()


if __name__ == "__main__":
    main(*sys.argv[1:])
