"""Prints what Whisper hears in each WAV file, a line each. It runs in an environment of its own."""

import sys
import wave

import numpy as np
import torch
from transformers import WhisperForConditionalGeneration, WhisperProcessor, logging

WHISPER_RATE = 16000
BATCH = 8


def samples(path):
    with wave.open(path) as file:
        rate = file.getframerate()
        values = np.pad(np.frombuffer(file.readframes(file.getnframes()), "<i2") / 32768, rate // 4)
    count = len(values) * WHISPER_RATE // rate
    return np.fft.irfft(np.fft.rfft(values), count) * count / len(values)


def main(name, *paths):
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    torch.set_num_threads(1)
    processor, model = (
        WhisperProcessor.from_pretrained(name),
        WhisperForConditionalGeneration.from_pretrained(name),
    )
    for start in range(0, len(paths), BATCH):
        batch = [samples(path) for path in paths[start : start + BATCH]]
        features = processor(batch, sampling_rate=WHISPER_RATE, return_tensors="pt").input_features
        tokens = model.generate(features, language="en", task="transcribe", max_new_tokens=32)
        for text in processor.batch_decode(tokens, skip_special_tokens=True):
            print(" ".join(text.split()), flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
