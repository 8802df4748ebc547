"""What `boomtable replay` costs, against a Python that only imports four standard modules.

Run it with `python -m tests.benchmarks.replay`.
"""

import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from companion.records.reading import MOST_MOVES
from companion.records.text import MOST_BYTES

ROUNDS = 31
LARGE_ROUNDS = 3
TARGET = 2.0

ROOT = Path(__file__).parents[2]
BASELINE = [sys.executable, "-c", "import argparse, json, dataclasses, gettext"]
REPLAY = [sys.executable, str(ROOT / "main.py"), "replay", "-"]
HEADER = b"game: race\nplayers: Ana, Bo\n"
SHORT = {
    "Race": (ROOT / "tests/games/cases/race-turns.txt").read_bytes(),
    "Go Bomb!": (ROOT / "tests/games/cases/gobomb-round.txt").read_bytes(),
}
CHAT = "".join(
    f"[{move // 3600}:{move // 60 % 60:02}:{move % 60:02}] Bo: Ana’s gold set to {move % 100}\n"
    for move in range(MOST_MOVES)
).encode()
LARGE = {
    "20,000 moves, read": (HEADER + b"1 set gold 1\n" * MOST_MOVES, 0),
    "20,000 moves from a chat, read": (HEADER + CHAT, 0),
    "a move with 40,000 accents, refused": (HEADER + b"1 funds" + "\u0301\u0316".encode() * 20_000, 1),
    "20,001 moves, refused": (HEADER + b"1 set gold 1\n" * (MOST_MOVES + 1), 1),
    "1 MiB of one-letter lines, refused": (HEADER + b"1\n" * (MOST_BYTES // 2 - 20), 1),
    "a title of 380,000 lines, refused": (b"a\n" * 380_000 + HEADER + b"1 funds\n" * (MOST_MOVES + 1), 1),
    "1 MiB on one line, refused": (HEADER + b"1 " * (MOST_BYTES // 2 - 20), 1),
    "over 1 MiB, refused": (HEADER + b"#" * 2 * MOST_BYTES, 1),
}


def seconds(command, typed=b"", status=0):
    # An installed program has its bytecode.
    environment = {key: value for key, value in os.environ.items() if key != "PYTHONDONTWRITEBYTECODE"}
    start = time.perf_counter()
    ran = subprocess.run(command, input=typed, capture_output=True, env=environment)
    assert ran.returncode == status, ran.stderr
    return time.perf_counter() - start


def main():
    worst = 0.0
    for name, record in SHORT.items():
        for flags in (["--json"], []):
            pairs = [(seconds(BASELINE), seconds([*REPLAY, *flags], record)) for _ in range(ROUNDS)]
            baseline, replay = map(statistics.median, zip(*pairs, strict=True))
            worst = max(worst, replay / baseline)
            call = " ".join([name, *flags])
            print(f"{call}: {replay * 1000:.0f} ms / {baseline * 1000:.0f} ms = {replay / baseline:.2f}×")
    for name, (record, status) in LARGE.items():
        print(
            f"{name}: {statistics.median(seconds(REPLAY, record, status) for _ in range(LARGE_ROUNDS)):.2f} s"
        )
    return int(worst > TARGET)


if __name__ == "__main__":
    sys.exit(main())
