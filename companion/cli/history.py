"""`boomtable history`: the stored games, or the players' standings, as text, JSON or CSV."""

import argparse
import json
from collections.abc import Iterable
from datetime import datetime

from companion.cli.output import complain, say, write_data
from companion.cli.stored import to_read
from companion.core.game import Games, length_words
from companion.core.language import _, listed, ngettext
from companion.storage.exporting import as_csv, game_facts, games_csv
from companion.storage.history import Summary, all_games, rule_words
from companion.storage.standings import Standing, standings

_PLAYER_COLUMNS = ("name", "games", "wins", "streak", "best_streak")


def run(args: argparse.Namespace) -> int:
    with to_read(args) as store:
        if args.players:
            _print_standings(standings(store, args.only, args.since), args)
        else:
            _print_games(all_games(store, args.only, args.since), args)
    return 0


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
