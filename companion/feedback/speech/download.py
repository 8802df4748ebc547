"""Fetches a Piper voice. Nothing else in the program uses the internet."""

import os
from collections.abc import Callable
from http.client import HTTPException
from pathlib import Path
from urllib.request import urlopen

from companion.core.failure import Failure
from companion.core.language import _

HUB = "https://huggingface.co"
TIMEOUT_SECONDS = 60

Progress = Callable[[int, int], None]
"""Told the bytes so far and in all. The second is 0 if the server does not say."""


def download_voice(model: Path, progress: Progress) -> None:
    """Fetches a Piper voice.

    The model comes last and whole, so a voice that is there is complete. Raises `Failure`.
    """
    locale, speaker, quality = model.stem.split("-")
    hub = os.environ.get("HF_ENDPOINT", HUB).rstrip("/")
    url = f"{hub}/rhasspy/piper-voices/resolve/main/{locale[:2]}/{locale}/{speaker}/{quality}/{model.name}"
    try:
        model.parent.mkdir(parents=True, exist_ok=True)
        _download(f"{url}.json", model.with_suffix(".onnx.json"), lambda done, total: None)
        _download(url, model, progress)
    except (OSError, HTTPException, ValueError) as error:
        sentence = _("The voice {voice} could not be fetched: {reason}")
        raise Failure(sentence.format(voice=model.stem, reason=error)) from error


def _download(url: str, path: Path, progress: Progress) -> None:
    unfinished = path.with_name(f"{path.name}.part")
    try:
        with urlopen(url, timeout=TIMEOUT_SECONDS) as response, unfinished.open("wb") as file:
            if response.headers.get_content_type() == "text/html":
                raise OSError(_("a web page came instead, perhaps the network’s sign-in page"))
            total = int(response.headers.get("Content-Length", 0))
            while block := response.read(1 << 18):
                file.write(block)
                progress(file.tell(), total)
            if file.tell() < max(total, 1):
                raise OSError(_("the download was cut short"))
            file.flush()
            os.fsync(file.fileno())
        unfinished.replace(path)
    finally:
        unfinished.unlink(missing_ok=True)
