"""`boomtable replay`: check records against the rules."""

import json
from argparse import Namespace

from companion.cli.output import complain, say, write_data
from companion.core.game import facts, narrate
from companion.core.language import ngettext
from companion.core.rules import AnyPosition
from companion.records.reading import Record, RecordError, read_file


def replay(args: Namespace) -> int:
    status = 0
    for path in args.files:
        try:
            _show(read_file(path, args.games), path, args)
        except RecordError as error:
            if args.every_move and error.so_far:
                _show(error.so_far, path, args)
            complain(str(error))
            status = 1
    return status


def _show(record: Record, path: str, args: Namespace) -> None:
    for position in record.position.line() if args.every_move else [record.position]:
        if args.json:
            write_data(json.dumps(facts(record.game, record.setup, position), ensure_ascii=False) + "\n")
        else:
            say(*_in_words(record, position, path, with_move=args.every_move))


def _in_words(record: Record, position: AnyPosition, path: str, with_move: bool) -> list[str]:
    words, names = record.game.words, record.setup.names
    heading = ngettext(
        "{file}: {game}, after {count} move", "{file}: {game}, after {count} moves", position.number
    )
    lines = narrate(record.game, position, names) if with_move else []
    lines = [*lines, *words.picture(position.state, names), words.prompt(position.state, names)]
    return [
        heading.format(file=path, game=record.game.title, count=position.number),
        *(f"  {line}" for line in lines),
    ]
