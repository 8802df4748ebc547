"""Walks the scenes, prints each one's faults, and can take screenshots.

python -m tests.slow.screen.tour [PREFIX…] [--shots FOLDER] [--language pt_BR] [--long-names]
"""

import argparse
import inspect
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from tests.slow.screen import scenes
from tests.slow.screen.driver import NAMES, Driver
from tests.slow.screen.inspection import faults

LONG_NAMES = (
    "Maria-Madalena Wolkowska",
    "Maria-Madalena Guimarães",
    "WWWWWWWWWWWWWWWWWWWWWWWW",
    "[b]Zoë[/b] {0} %s #1: “Q”"[:24],
    "Александра Константинова",
    "Bartholomew Montgomery X",
)


def all_scenes(prefixes=()):
    for found in pkgutil.iter_modules(scenes.__path__):
        if prefixes and not any(prefix.split(".")[0] == found.name for prefix in prefixes):
            continue
        module = import_module(f"{scenes.__name__}.{found.name}")
        for name, scene in inspect.getmembers(module, inspect.isgeneratorfunction):
            own = scene.__module__ == module.__name__ and not name.startswith("_")
            if own and f"{found.name}.{name}".startswith(tuple(prefixes) or ""):
                yield found.name, scene


def tour(prefixes=(), **options):
    """Yields the driver at each moment of each scene, and the moment's name."""
    for module, scene in all_scenes(prefixes):
        with Driver(**options) as ui:
            for moment in scene(ui):
                ui.settle()
                yield ui, f"{module}-{moment}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("prefixes", nargs="*", help="module or module.scene")
    parser.add_argument("--shots", type=Path)
    parser.add_argument("--language", action="append")
    parser.add_argument("--long-names", action="store_true")
    args = parser.parse_args()
    failed = False
    for language in args.language or ["en"]:
        for ui, moment in tour(
            args.prefixes, language=language, names=LONG_NAMES if args.long_names else NAMES
        ):
            print(f"seen {ui.where}: {moment} in {language}")
            for fault in faults(ui):
                print(f"FAULT {moment} in {language}: {fault}")
                failed = True
            if args.shots:
                args.shots.mkdir(parents=True, exist_ok=True)
                ui.screenshot(args.shots / f"{moment}.png")
    return int(failed)


if __name__ == "__main__":
    sys.exit(main())
