"""The clips of speech on disk, and the background work that makes those that are missing."""

import json
import os
import subprocess
import threading
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial
from hashlib import sha256
from itertools import product
from pathlib import Path

from companion.feedback.clips import read_wav
from companion.feedback.synthesiser import make_clip
from companion.feedback.voices import Voice
from companion.system.worker import Worker

NICENESS = 19
MOST_BYTES = 32_000_000
PATIENCE_SECONDS = 180
"""For one clip, which includes loading the voice at the lowest priority on a busy Pi."""


class SpeechCache:
    """Safe on any thread. If the first of `voices` fails, the next makes what is still missing.

    Clips are made in `folder`. Those in `also_read` are used too, and never changed.
    """

    def __init__(self, folder: Path, voices: Sequence[Voice], also_read: Path | None = None) -> None:
        self._folder = folder
        self._folders = [folder, also_read] if also_read else [folder]
        self._installed = tuple(voices)
        self._voices = list(voices)
        self._lock = threading.Lock()
        self._wanted: list[str] = []
        self._known: set[str] = set()
        self._thread: threading.Thread | None = None
        self._worker = Worker(NICENESS, stderr=subprocess.DEVNULL)

    @property
    def voice(self) -> Voice | None:
        """Gives the voice that makes clips, or None once all have failed."""
        return next(iter(self._voices), None)

    def prepare(self, texts: Iterable[str]) -> None:
        """Has these clips made, ahead of whatever was asked for earlier."""
        with self._lock:
            new = [text for text in dict.fromkeys(texts) if text not in self._known or text in self._wanted]
            self._known.update(new)
            self._wanted = list(dict.fromkeys([*new, *self._wanted]))
            if self._wanted and self._voices and self._thread is None:
                self._thread = threading.Thread(target=self._work, name="speech", daemon=True)
                self._thread.start()

    def samples(self, text: str) -> bytes | None:
        """Returns a clip's sound in the best voice that has made it, or None. This never makes one."""
        return self._read(text, self._installed)

    def wait(self, seconds: float | None = None) -> None:
        """Blocks until all that was asked for has been made, and the synthesiser has exited."""
        if thread := self._thread:
            thread.join(seconds)

    def close(self) -> None:
        with self._lock:
            self._voices = []
        self._worker.close()
        self.wait(1.0)

    def _read(self, text: str, voices: Sequence[Voice]) -> bytes | None:
        for voice, folder in product(voices, self._folders):
            with suppress(OSError):
                return read_wav(folder / clip_file_name(voice, text))
        return None

    def _work(self) -> None:
        while True:
            while job := self._next_job():
                try:
                    self._make(*job)
                except OSError:
                    with self._lock:
                        self._voices = self._voices[1:]
                        self._wanted = list(dict.fromkeys([job[1], *self._wanted]))
            self._worker.dismiss()
            self._trim()
            with self._lock:
                if not (self._wanted and self._voices):
                    self._thread = None
                    return

    def _next_job(self) -> tuple[Voice, str] | None:
        with self._lock:
            return (self._voices[0], self._wanted.pop(0)) if self._wanted and self._voices else None

    def _make(self, voice: Voice, text: str) -> None:
        path = self._folder / clip_file_name(voice, text)
        if self._read(text, self._installed[: self._installed.index(voice) + 1]) is not None:
            with suppress(OSError):
                os.utime(path)
            return
        self._folder.mkdir(parents=True, exist_ok=True)
        self._worker.call(partial(make_clip, voice, text, path), PATIENCE_SECONDS)

    def _trim(self) -> None:
        """Deletes the clips that were last wanted longest ago, but none that this run has asked for."""
        with self._lock:
            in_use = {clip_file_name(voice, text) for voice in self._installed for text in self._known}
        with suppress(OSError):
            files = [(path.name in in_use, path.stat(), path) for path in self._folder.iterdir()]
            excess = sum(status.st_size for _used, status, _path in files) - MOST_BYTES
            for used, status, path in sorted(files, key=lambda file: (file[0], file[1].st_mtime)):
                if used or excess <= 0:
                    break
                path.unlink()
                excess -= status.st_size


def clip_file_name(voice: Voice, text: str) -> str:
    key = json.dumps([voice.engine, Path(voice.model).name, text])
    return f"{sha256(key.encode()).hexdigest()[:32]}.wav"
