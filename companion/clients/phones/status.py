"""What the table's own screen is told about the phones."""

from collections.abc import Callable
from typing import NamedTuple

from companion.storage.model import Seat


class PhoneSeat(NamedTuple):
    """A person's seat, or while joining their place. A phone may have `held` it, and may be `here`."""

    number: int
    name: str
    seat: Seat
    held: bool
    here: bool


class Status(NamedTuple):
    """`link` is empty until the server listens, and with no network it is `local_only`.

    `hotspot` says whether that is on, unless it is `switching`. `problem` is the last thing that went wrong.
    """

    on: bool = False
    link: str = ""
    local_only: bool = False
    problem: str = ""
    seats: tuple[PhoneSeat, ...] = ()
    hotspot: bool = False
    switching: bool = False


class DownloadRequest(NamedTuple):
    """A question for whoever is at the table's screen. Any thread may `answer` it."""

    question: str
    answer: Callable[[bool], object]
