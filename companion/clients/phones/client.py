"""One socket that has said hello, and what is waiting to be sent to it."""

import asyncio
from collections.abc import Callable

from companion.clients.phones.messages import Message, spelled
from companion.core.language import LANGUAGES

MOST_UNSENT = 256 * 1024
"""Characters. A client that falls further behind is cut off, and can come back for a fresh view."""


class Client:
    """Only the `page` gets more than the contract's keys. With no `language` it speaks the table's."""

    def __init__(self, hello: Message, cut_off: Callable[[], object]) -> None:
        key = hello.get("key")
        self.key = key if isinstance(key, str) else None
        self.page = hello.get("page") is True
        self.language = known_language(hello.get("language"))
        self.shown: str | None = None
        """What its last view said, so that the same is not sent twice."""
        self._cut_off = cut_off
        self._outbox: asyncio.Queue[str] = asyncio.Queue()
        self._unsent = 0

    def send(self, message: Message) -> None:
        self.send_text(spelled(message))

    def send_text(self, text: str) -> None:
        """Never waits."""
        if self._unsent > MOST_UNSENT:
            self._cut_off()
            return
        self._unsent += len(text)
        self._outbox.put_nowait(text)

    async def next_text(self) -> str:
        text = await self._outbox.get()
        self._unsent -= len(text)
        return text


def known_language(tag: object) -> str | None:
    """Finds the nearest language to a browser's tag.

    >>> known_language("pt-PT"), known_language("en_GB"), known_language("fr"), known_language(3)
    ('pt_BR', 'en', None, None)
    """
    wanted = tag.lower().replace("-", "_").partition("_")[0] if isinstance(tag, str) else None
    return next((language for language in LANGUAGES if language.partition("_")[0] == wanted), None)
