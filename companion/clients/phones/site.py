"""Answers HTTP: the page's files to anyone, and nothing of the game without the code."""

import gzip
import json
import re
import socket
from contextlib import suppress
from functools import cache
from html import escape
from importlib.resources import files
from ipaddress import IPv4Address, IPv6Address, ip_address
from pathlib import Path
from typing import NamedTuple, Protocol, cast

from aiohttp import web

import kv
from companion.clients.phones.page_words import page_words
from companion.clients.phones.room import Room
from companion.clients.phones.sockets import Sockets
from companion.core.game import Game
from companion.core.language import LANGUAGES, speaking
from companion.feedback.clips import effect_file, effect_names
from kv import theme

PAGE = Path(__file__).parent / "page"
ART = Path(kv.__file__).parent / "art"
TYPES = {
    ".html": "text/html; charset=utf-8",
    ".css": "text/css; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".svg": "image/svg+xml",
    ".wav": "audio/wav",
}
# Safari before 15.4 does not count a WebSocket as 'self', so the host is named too.
POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self' ws://{host}; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-store",
    # After a lost signal, a browser would wait on each of its kept connections in turn.
    "Connection": "close",
}
UNREAD = re.compile(r"^ *(?://.*|/?\*(?:[*/].*| [^{\n]*))$|^ +", re.MULTILINE)
"""Lines of comment, and indentation: a tenth of the page, which no browser reads."""
HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([0-9a-z._-]+))(?::\d{1,5})?")


class PhonePart(Protocol):
    """A game's `phone` part: a package that has `board.js` and `board.css` beside these words for them."""

    def words(self) -> dict[str, str]: ...


class Asset(NamedTuple):
    kind: str
    plain: bytes
    zipped: bytes


class Site:
    """The answer to every request. `named` is the host that the server was told to listen on, if it was."""

    def __init__(self, sockets: Sockets, room: Room, named: str) -> None:
        self._sockets = sockets
        self._room = room
        own = socket.gethostname().lower()
        local_name = f"{own.partition('.')[0]}.local"
        self._names = {"localhost", own, local_name, named.lower()} - {"", "0.0.0.0", "::"}
        self._assets = _assets(tuple(room.engine.games.values()), local_name)

    async def answer(self, request: web.BaseRequest) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        origin = request.headers.get("Origin")
        if not self._is_own(host, request) or (origin is not None and origin.lower() != f"http://{host}"):
            return web.Response(status=403, headers=HEADERS)
        if request.method not in ("GET", "HEAD"):
            return web.Response(status=405, headers={**HEADERS, "Allow": "GET, HEAD"})
        if request.path == "/ws":
            return await self._sockets.serve(request)
        headers = {**HEADERS, "Content-Security-Policy": POLICY.format(host=host)}
        folder, _slash, name = request.path.rpartition("/")
        if folder == "/download" and (file := self._room.file(name)):
            headers["Content-Disposition"] = f'attachment; filename="{file.name}"'
            return web.Response(body=file.content, headers=headers)
        if folder == "/sounds" and name.endswith(".wav") and name[:-4] in effect_names():
            sound = effect_file(name[:-4]).read_bytes()
            return web.Response(body=sound, headers={**headers, "Content-Type": TYPES[".wav"]})
        if (asset := self._assets.get(request.path)) is None:
            return web.Response(status=404, headers=headers)
        headers["Content-Type"] = asset.kind
        if "gzip" in request.headers.get("Accept-Encoding", ""):
            return web.Response(body=asset.zipped, headers={**headers, "Content-Encoding": "gzip"})
        return web.Response(body=asset.plain, headers=headers)

    def _is_own(self, host: str, request: web.BaseRequest) -> bool:
        """Any other name could be a website's, pointed at this address to get round the browser's rules."""
        if (parts := HOST.fullmatch(host)) is None:
            return False
        name = parts[1] or parts[2]
        reached = request.get_extra_info("sockname", ("",))[0]
        return name in self._names or (_address(name) is not None and _address(name) == _address(reached))


def _address(text: str) -> IPv4Address | IPv6Address | None:
    with suppress(ValueError):
        address = ip_address(text.partition("%")[0])
        return getattr(address, "ipv4_mapped", None) or address
    return None


@cache
def _assets(games: tuple[Game, ...], local_name: str) -> dict[str, Asset]:
    """Gathers the page's files, and those of each game that has a board of its own."""
    parts = {game: cast("PhonePart", part) for game in games if (part := game.optional_module("phone"))}
    texts = {path.name: path.read_text("utf-8") for path in PAGE.iterdir() if path.suffix in TYPES}
    texts["page.css"] = _colours() + texts["page.css"]
    for game in parts:
        folder = files(f"{game.package}.phone")
        texts[f"{game.key}.board.js"] = (folder / "board.js").read_text("utf-8")
        texts["page.css"] += (folder / "board.css").read_text("utf-8")
    texts = {name: UNREAD.sub("", text) for name, text in texts.items()}
    words, boards = {}, {}
    for language in LANGUAGES:
        with speaking(language):
            words[language] = page_words()
            boards[language] = {game.key: part.words() for game, part in parts.items()}
    too_old = (
        f'<p lang="{language[:2]}">{escape(each.pop("tooOld"))}</p>' for language, each in words.items()
    )
    texts["index.html"] = texts["index.html"].replace("<!-- too old -->", "".join(too_old))
    texts["icon.svg"], texts["art.svg"] = (ART / "boomy.svg").read_text("utf-8"), _sprites()
    setup = {
        "words": words,
        "boards": boards,
        "languages": LANGUAGES,
        "sounds": sorted(effect_names()),
        "localName": local_name,
    }
    texts["setup.json"] = json.dumps(setup, ensure_ascii=False, separators=(",", ":"))
    assets = {
        f"/{name}": Asset(TYPES[Path(name).suffix], text.encode(), gzip.compress(text.encode()))
        for name, text in texts.items()
    }
    return {**assets, "/": assets["/index.html"]}


def _sprites() -> str:
    """Gathers the table's own pictures into one file, each a symbol with its file's name."""
    symbols = []
    for path in sorted(ART.glob("*.svg")):
        text = re.sub(r">\s+<", "><", path.read_text("utf-8").strip())
        text = re.sub(r'<svg xmlns="[^"]*"', f'<symbol id="{path.stem}"', text)
        text = text.replace('"#ffffff"', '"#fff"')
        if set(re.findall(r'"#(\w+)', text)) <= {"fff"}:  # White art takes any tint.
            text = text.replace('"#fff"', '"currentColor"')
        symbols.append(text.replace("</svg>", "</symbol>"))
    return f'<svg xmlns="http://www.w3.org/2000/svg">{"".join(symbols)}</svg>'


def _colours() -> str:
    """Writes the table's palette as CSS variables."""
    named = {name.lower(): value for name, value in vars(theme).items() if name.isupper()}
    named |= {f"player-{index}": colour for index, colour in enumerate(theme.PLAYER_COLOURS)}
    rules = (
        f"--{name}:#{bytes(round(part * 255) for part in colour).hex()}"
        for name, colour in named.items()
        if isinstance(colour, tuple) and isinstance(colour[0], float)
    )
    return f":root{{{';'.join(rules)}}}"
