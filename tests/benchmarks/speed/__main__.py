"""Usage: python -m tests.benchmarks.speed [MEASURE…]. Exits with 1 if a target is missed."""

import argparse
import os
import sys
import tempfile
import time
from contextlib import closing
from pathlib import Path

from tests.benchmarks.scale import scale
from tests.benchmarks.speed import buttons, drama, effort, footprint, latency, phones, play
from tests.benchmarks.speed.programs import Bench
from tests.benchmarks.speed.report import HEADING

MEASURES = {
    measure.__name__.replace("_", "-"): measure
    for measure in (
        footprint.launch,
        latency.inputs,
        latency.handsets,
        phones.phones,
        footprint.idle,
        drama.explosion,
        footprint.many_games,
        drama.ticks,
        play.replay,
        play.rules,
        buttons.buttons,
        play.taps,
        effort.effort,
        scale,
    )
}


def parse_arguments():
    parser = argparse.ArgumentParser(
        prog="python -m tests.benchmarks.speed",
        formatter_class=argparse.RawDescriptionHelpFormatter,
        epilog="\n".join(f"{name:15}{measure.__doc__}" for name, measure in MEASURES.items()),
    )
    parser.add_argument("measures", nargs="*", metavar="MEASURE", help="any of those below; by default all")
    parser.add_argument("--effort", type=float, default=1.0, help="scales the number of samples")
    args = parser.parse_args()
    if unknown := [name for name in args.measures if name not in MEASURES]:
        parser.error(f"there is no measure {unknown[0]!r}; choose from {', '.join(MEASURES)}")
    return args


def main():
    args, missed, start = parse_arguments(), False, time.monotonic()
    print(HEADING, flush=True)
    with tempfile.TemporaryDirectory() as folder, closing(Bench(Path(folder), args.effort)) as bench:
        for name in args.measures or MEASURES:
            for row in MEASURES[name](bench):
                print(row, flush=True)
                missed |= row.met is False
    print(f"\nThat took {time.monotonic() - start:.0f} s, at a load average of {os.getloadavg()[1]:.1f}.")
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
