"""Reads records from text or bytes."""

from io import BytesIO

import pytest

from companion.records.reading import RecordError, read_record
from tests.games.every_game import EVERY_GAME

RACE = "game: race\nplayer: Ana\nplayer: Bo\nplayer: Cy\n"


def read(record):
    return read_record(BytesIO(record.encode() if isinstance(record, str) else record), EVERY_GAME)


def refusal(record):
    with pytest.raises(RecordError) as caught:
        read(record)
    return caught.value
