"""How many of the English calls of each example game Whisper understands, with each engine."""

import argparse
import subprocess
import sys
from collections import Counter
from importlib.resources import files
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from companion.bots import EASY, play_out, stand_in
from companion.core.parts.cues import cues_of
from companion.core.parts.standin import Budget
from companion.feedback import speech_cache
from companion.feedback.announcer import assemble, name_clip, phrases_of
from companion.feedback.clips import write_wav
from companion.feedback.voices import ESPEAK, PIPER, installed_voices
from companion.games import GAMES
from companion.records.reading import read_record
from tests.benchmarks.voice.marking import is_understood, key_words

TARGET = 0.95
NAMES = ("Maria", "Tom", "Zoë", "Grandpa", "João", "Priya", "Oliver", "Kim")


def game_to_call(game, seed):
    """The set-up and the end of the example game, or with a seed of a new one between stand-ins."""
    if seed is None:
        with (files(game.package) / "examples" / f"{game.key}.txt").open("rb") as source:
            record = read_record(source, GAMES)
        return record.setup, record.position
    chance = Random(seed)
    setup = game.setup(tuple(chance.sample(NAMES, 3)))
    easy = stand_in(game, EASY, chance, lambda: Budget(0))
    return setup, play_out(game, game.opening(setup), [easy] * 3)


def lines_of(game, seed):
    """How often each line is said at "every step", as its sentence and its players."""
    setup, end = game_to_call(game, seed)
    return Counter(
        (call.sentence, tuple((name_clip(setup.names[seat]),) for seat in call.seats))
        for position in end.line()
        for call in cues_of(game).calls(position, False)
        if key_words(call.sentence)
    )


def transcripts(lines, voice, args):
    with TemporaryDirectory() as folder:
        cache = speech_cache.SpeechCache(Path(folder), [voice])
        cache.prepare(phrase for sentence, _players in lines for phrase in phrases_of(sentence))
        cache.prepare(clips[0] for _sentence, players in lines for clips in players)
        cache.wait()
        paths = [Path(folder, f"line-{number}.wav") for number in range(len(lines))]
        for path, line in zip(paths, lines, strict=True):
            with path.open("wb") as file:
                write_wav(file, assemble(*line, cache.samples))
        command = [args.python, Path(__file__).with_name("transcribe.py"), args.model, *paths]
        heard = subprocess.run(command, stdout=subprocess.PIPE, text=True, check=True).stdout.splitlines()
    return dict(zip(lines, heard, strict=True))


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--python", default=".venv/whisper/bin/python", help="the one that has Whisper")
    parser.add_argument("--model", default="openai/whisper-base")
    parser.add_argument("--seed", type=int, help="call new games, with other names, instead of the examples")
    parser.add_argument("--engine", choices=(PIPER, ESPEAK), help="measure only this one")
    args = parser.parse_args()
    voices = installed_voices(Path(sys.prefix), "en")
    if len(voices) < 2:
        sys.exit("This needs Piper's voice and espeak-ng, which `make tools` installs.")
    # On a busy machine, the lowest priority would take many times as long.
    speech_cache.NICENESS = 0
    met = True
    for voice in (voice for voice in voices if args.engine in (None, voice.engine)):
        for game in GAMES.values():
            lines = lines_of(game, args.seed)
            heard = transcripts(lines, voice, args)
            missed = [line for line in lines if not is_understood(line[0], heard[line])]
            understood = lines.total() - sum(lines[line] for line in missed)
            share = understood / lines.total()
            print(
                f"{voice.engine}, {game.title}: {understood} of {lines.total()} calls, {share:.1%}",
                flush=True,
            )
            for line in missed:
                print(f"    {lines[line]} × {line[0]}  ->  {heard[line]}", flush=True)
            met &= voice.engine != PIPER or share >= TARGET
    return int(not met)


if __name__ == "__main__":
    sys.exit(main())
