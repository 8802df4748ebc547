"""The messages that a client sends: the public ones of the contract, and the page’s own."""

import json
from collections.abc import Mapping
from typing import Any

from companion.core.language import _
from companion.records.errors import Unreadable

Message = dict[str, Any]
Shapes = Mapping[str, Mapping[str, type]]
"""For each type of message, the keys that it needs."""

PING = '{"type":"ping"}'
"""The page's heartbeat. It is answered out of turn, so that a slow commit does not look like a lost link."""
HELLO: Shapes = {"hello": {"code": str}}
PUBLIC: Shapes = {
    "sit": {"seat": int},
    "move": {"move": str, "revision": int},
    "seal": {"move": str, "revision": int},
    "undo": {"revision": int},
}
PAGE: Shapes = {
    **PUBLIC,
    "rules": {},
    "stand": {},
    "start": {},
    "join": {"place": int, "name": str},
    "token": {"token": str, "value": int},
    "go": {},
    "done": {"revision": int},
    "rematch": {"revision": int},
    "download": {"what": str},
}


spelled = json.JSONEncoder(separators=(",", ":"), check_circular=False).encode


def read_message(text: str | None, shapes: Shapes) -> Message:
    """None stands for a message that is not text. Raises `Unreadable`."""
    try:
        message = json.loads(text or "")
    except (ValueError, RecursionError):
        message = None
    if not isinstance(message, dict):
        raise Unreadable(_("A message must be a JSON object, sent as text."))
    kind = message.get("type")
    if not isinstance(kind, str) or kind not in shapes:
        raise Unreadable(_("A message’s type must be one of: {types}.").format(types=", ".join(shapes)))
    for key, wanted in shapes[kind].items():
        if type(message.get(key)) is not wanted:
            needs = _("“{key}” must be a whole number.") if wanted is int else _("“{key}” must be text.")
            raise Unreadable(needs.format(key=key))
    return message
