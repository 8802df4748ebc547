"""Nothing outside a game's package and layout names that game, but the list of games."""

import re
from pathlib import Path

import pytest

from companion.games import GAMES

ROOT = Path(__file__).parents[1]
SOURCES = [
    path.relative_to(ROOT)
    for folder in ("companion", "hardware", "kv")
    for path in sorted((ROOT / folder).rglob("*"))
    if path.suffix in (".py", ".kv", ".js", ".css", ".html")
]


def code_of(path):
    """A comment or a docstring may give an example from a game."""
    return re.sub(r'""".*?"""|(?<!\S)(#|//) [^\n]*', "", (ROOT / path).read_text("utf-8"), flags=re.DOTALL)


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_no_other_file_names_it(game):
    name = re.compile(rf"(?<![a-z]){game.key}(?![a-z])|{re.escape(game.title)}", re.IGNORECASE)
    naming = {path.as_posix() for path in SOURCES if name.search(code_of(path))}
    own = {
        path for path in naming if path.startswith((f"companion/games/{game.key}/", f"kv/boards/{game.key}."))
    }
    assert own
    assert naming - own == {"companion/games/__init__.py"}
