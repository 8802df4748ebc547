"""The commands on stored data: `export`, `import`, `backup`, `restore` and `history`."""

import argparse
import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from itertools import chain
from pathlib import Path

from companion.cli.output import complain, say, write_data
from companion.core import Failure
from companion.core.game import Games, length_words
from companion.core.language import _, listed, ngettext, speak
from companion.records.reading import Record, RecordError, read_file
from companion.storage.backups import read_backup, restore, write_backup
from companion.storage.exporting import as_csv, game_facts, games_csv, record_of
from companion.storage.files import AlreadyOpen
from companion.storage.folder import FolderStore
from companion.storage.history import Summary, all_games, rule_words
from companion.storage.importing import import_records
from companion.storage.standings import Standing, standings
from companion.storage.store import Store
from companion.system.service import service_is_installed, stored_data_folder

_PLAYER_COLUMNS = ("name", "games", "wins", "streak", "best_streak")


def export(args: argparse.Namespace) -> None:
    with to_read(args) as store:
        game_id = store.last_played()
        if game_id is None:
            raise Failure(_("There is no game in {folder} yet.").format(folder=store.folder))
        with suppress(KeyError):  # It does not replay, which a notice says. Its record is the way to see why.
            store.load(game_id)
        record = record_of(store.contents.games[game_id], store.games)
    write_data(record)


def import_files(args: argparse.Namespace) -> int:
    """A refused record does not stop the rest."""
    accepted: list[str] = []

    def read_all() -> Iterator[Record]:
        for file in args.files:
            try:
                yield read_file(file, args.games)
                accepted.append(file)
            except RecordError as refusal:
                complain(str(refusal))

    records = read_all()
    if first := next(records, None):
        with to_change(args) as store:
            outcomes = import_records(store, chain([first], records))
        say(*(_(outcome.value).format(file=file) for file, outcome in zip(accepted, outcomes, strict=True)))
    return int(len(accepted) < len(args.files))


def back_up(args: argparse.Namespace) -> None:
    with to_read(args) as store:
        earlier = write_backup(store, Path(args.file))
    count = len(store.contents.history())
    sentence = ngettext("Backed up {count} game to {file}.", "Backed up {count} games to {file}.", count)
    say(sentence.format(count=count, file=args.file))
    if earlier:
        sentence = _("The earlier backup has games that this one lacks, so it is kept as {file}.")
        say(sentence.format(file=earlier))


def restore_backup(args: argparse.Namespace) -> None:
    backup = read_backup(Path(args.file), args.games)
    with to_change(args) as store:
        added = restore(store, backup)
    say(ngettext("Restored {count} game.", "Restored {count} games.", added).format(count=added))
    if there := len(backup.history()) - added:
        sentence = ngettext("{count} game was already here.", "{count} games were already here.", there)
        say(sentence.format(count=there))


@contextmanager
def to_read(args: argparse.Namespace) -> Iterator[Store]:
    """Gives a copy of the data. It works beside an open table, and writes nothing."""
    yield from _using(Store.read_only_copy(stored_data_folder(args.data), args.games))


@contextmanager
def to_change(args: argparse.Namespace) -> Iterator[Store]:
    try:
        store = FolderStore(stored_data_folder(args.data), args.games)
    except AlreadyOpen as refusal:
        if args.data or not service_is_installed():
            raise
        advice = _("To close the table on the screen: {command}").format(
            command="sudo systemctl stop boomtable"
        )
        raise Failure(f"{refusal} {advice}") from None
    yield from _using(store)


def speak_as_set(store: Store) -> None:
    if isinstance(language := store.settings().get("language"), str):
        speak(language)


def _using(store: Store) -> Iterator[Store]:
    try:
        speak_as_set(store)
        yield store
    finally:
        store.close()
        for notice in store.notices:
            complain(notice)


def history(args: argparse.Namespace) -> None:
    with to_read(args) as store:
        if args.players:
            _print_standings(standings(store, args.only, args.since), args)
        else:
            _print_games(all_games(store, args.only, args.since), args)


def _print_games(games: list[Summary], args: argparse.Namespace) -> None:
    if args.json:
        _write_json(map(game_facts, games))
    elif args.csv:
        write_data(games_csv(games, args.games))
    elif games:
        say(*(_game_line(game, args.games) for game in games))
    else:
        complain(_("No games yet."))


def _print_standings(players: list[Standing], args: argparse.Namespace) -> None:
    if args.json:
        _write_json(map(_player_facts, players))
    elif args.csv:
        table = ([getattr(player, key) for key in _PLAYER_COLUMNS] for player in players)
        write_data(as_csv(_PLAYER_COLUMNS, table))
    elif players:
        say(*map(_player_line, players))
    else:
        complain(_("No player with a name has finished a game yet."))


def _player_facts(player: Standing) -> dict[str, object]:
    rivals = [rivalry._asdict() for rivalry in player.rivalries]
    return {**{key: getattr(player, key) for key in _PLAYER_COLUMNS}, "rivals": rivals}


def _game_line(game: Summary, games: Games) -> str:
    names, (moves, elapsed, winners) = game.setup.names, game.progress
    length = length_words(moves, elapsed)
    if winners:
        result = ngettext("{names} won", "{names} shared the win", len(winners))
        result = result.format(names=listed([names[seat] for seat in winners]))
    else:
        result = _("abandoned") if game.abandoned else _("unfinished")
    if game.does_not_replay:
        result = f"{result} | {_('Does not replay')}"
    kind, scored = games[game.setup.game], zip(names.values(), game.scores, strict=True)
    scores = ", ".join(f"{name} {score}" for name, score in scored if score is not None)
    parts = (_day(game.setup.date), kind.title, listed(list(names.values())), length, result, scores)
    return " | ".join(filter(None, (*parts, "; ".join(rule_words(kind, game.setup)))))


def _day(date: str | None) -> str:
    if date is None:
        return _("no date")
    try:
        return datetime.fromisoformat(date).strftime("%Y-%m-%d %H:%M" if ":" in date else "%Y-%m-%d")
    except ValueError:
        return date


def _player_line(player: Standing) -> str:
    wins = ngettext("won {wins} of {games} game", "won {wins} of {games} games", player.games)
    against = _("{wins}–{losses} against {name}")
    return " | ".join(
        (
            player.name,
            wins.format(wins=player.wins, games=player.games),
            _("streak {now}, best {best}").format(now=player.streak, best=player.best_streak),
            *(against.format(**rivalry._asdict()) for rivalry in player.rivalries),
        )
    )


def _write_json(objects: Iterable[dict[str, object]]) -> None:
    write_data("".join(json.dumps(facts, ensure_ascii=False) + "\n" for facts in objects))
