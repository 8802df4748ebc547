"""The download of a Piper voice. Nothing else in the program uses the internet."""

import hashlib
import os
import time
from collections.abc import Callable
from http import HTTPStatus
from http.client import HTTPException
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import urlopen

from companion.core import Failure
from companion.core.language import _

HUB = "https://huggingface.co"
REVISION = "787e2bde51f316fdd6727dbe37b765f37c766413"
# Each file's size and MD5, from that revision's voices.json.
FILES = {
    "en_US-john-medium.onnx": (63531379, "70480857f21f2560f3a232722023b36d"),
    "en_US-john-medium.onnx.json": (4965, "f2d04611b498e14d394385d1ec8a2d2d"),
    "pt_BR-cadu-medium.onnx": (63221984, "323b2ccfbe2d82de949cac94813855e7"),
    "pt_BR-cadu-medium.onnx.json": (6256, "b07e0a48e257d9472623d7f204efdb87"),
}
TRIES = 3
RETRY_SECONDS = 1.0
TIMEOUT_SECONDS = 60

Progress = Callable[[int, int], None]
"""Told the bytes so far and in all."""


def download_voice(model: Path, progress: Progress) -> None:
    """Fetches whichever of a voice's files are missing or wrong. Raises `Failure`.

    The model comes last and whole, so a voice that is there is complete.
    """
    try:
        model.parent.mkdir(parents=True, exist_ok=True)
        _fetch(model.with_suffix(".onnx.json"), lambda done, total: None)
        _fetch(model, progress)
    except (OSError, HTTPException, ValueError) as error:
        sentence = _("The voice {voice} could not be fetched: {reason}")
        raise Failure(sentence.format(voice=model.stem, reason=error)) from error


def _fetch(path: Path, progress: Progress) -> None:
    if path.is_file() and _checksum(path) == FILES[path.name][1]:
        return
    revision = REVISION
    for _try in range(TRIES - 1):
        try:
            _download(revision, path, progress)
            return
        except (OSError, HTTPException) as error:
            # A mirror may have only the branch, whose files must pass the same check.
            if isinstance(error, HTTPError) and error.code == HTTPStatus.NOT_FOUND:
                revision = "main"
            else:
                time.sleep(RETRY_SECONDS)
    _download(revision, path, progress)


def _download(revision: str, path: Path, progress: Progress) -> None:
    size, checksum = FILES[path.name]
    locale, speaker, quality = path.name.partition(".")[0].split("-")
    voices = f"{os.environ.get('HF_ENDPOINT', HUB).rstrip('/')}/rhasspy/piper-voices/resolve/{revision}"
    url = f"{voices}/{locale[:2]}/{locale}/{speaker}/{quality}/{path.name}"
    unfinished = path.with_name(f"{path.name}.part")
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response, unfinished.open("wb") as file:
            if response.headers.get_content_type() == "text/html":
                raise OSError(_("a web page came instead, perhaps the network’s sign-in page"))
            while block := response.read(min(1 << 18, size - file.tell())):
                file.write(block)
                progress(file.tell(), size)
            if file.tell() < size:
                raise OSError(_("the download was cut short"))
            file.flush()
            os.fsync(file.fileno())
        if _checksum(unfinished) != checksum:
            raise OSError(_("its checksum is wrong"))
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "md5").hexdigest()
