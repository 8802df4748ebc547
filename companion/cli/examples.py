"""Plays each game's example records through the text table. `make run` does this where nobody can type."""

import sys
from argparse import Namespace
from collections.abc import Iterator
from importlib.resources import files

from companion.cli.main import exit_status, parse_arguments
from companion.cli.table import narrating, open_table
from companion.clients.terminal.table import TextTable
from companion.core.game import Games
from companion.engine.commands import NewGame
from companion.engine.engine import Options
from companion.games import GAMES
from companion.records.reading import Record, read_record


def play_examples(args: Namespace) -> None:
    """Plays and prints each game's example, and stores nothing."""
    with open_table(args, Options(), keep=False) as wired, narrating(wired) as narrator:
        engine, table = wired.engine, TextTable(wired.engine, narrator)
        for record in _examples(args.games):
            engine.submit(NewGame(record.setup))
            narrator.wait()
            for move in record.position.moves():
                narrator.say(f"> {move}")
                table.take(str(move))
                narrator.let_cues_finish()
            narrator.say("")
        narrator.wait()


def _examples(games: Games) -> Iterator[Record]:
    for game in games.values():
        for example in sorted((files(game.package) / "examples").iterdir(), key=lambda file: file.name):
            if example.name.endswith(".txt"):
                with example.open("rb") as source:
                    yield read_record(source, games)


if __name__ == "__main__":
    sys.exit(exit_status(lambda: play_examples(parse_arguments(None, GAMES))))
