"""The product and the baseline as running programs, each with a window and a button box."""

import os
import pickle
import re
import subprocess
import sys
import tempfile
import time
from contextlib import closing
from functools import cached_property
from pathlib import Path

from companion.clients.screen.launch import ENVIRONMENT
from companion.core.parts import cues
from companion.games import GAMES
from companion.storage.folder import FolderStore
from companion.storage.model import PlayedMove, Progress, plain_seats
from tests.benchmarks.replay import ROOT
from tests.benchmarks.speed.probe import PATIENCE
from tests.benchmarks.speed.scenes import PLAYERS
from tests.benchmarks.speed.x_server import HEIGHT, WIDTH, XServer
from tests.hardware.fake_box import FakeBox
from tests.storage.evenings import create

STILL_SECONDS = 0.06
POLL_SECONDS = 0.005
CLICK, REFUSAL = (cue.pattern.first[0][1] for cue in (cues.CLICK, cues.REFUSAL))
"""The levels of the two answers to a press. No other cue or standing light has either."""


class Bench:
    """A scratch folder and an X server. `effort` scales the number of samples."""

    def __init__(self, folder, effort):
        self.folder = folder
        self.effort = effort

    @cached_property
    def server(self):
        return XServer(self.folder)

    def close(self):
        if "server" in vars(self):
            self.server.close()

    def times(self, usual):
        return range(max(2, round(usual * self.effort)))

    def saved_game(self, game, moves=(), past=()):
        """Makes a data folder with an unfinished game in it, after the rows of any `past` ones."""
        data = Path(tempfile.mkdtemp(dir=self.folder))
        with closing(FolderStore(data, GAMES)) as store:
            if past:
                store.write_or_fail(past)
            create(store, game.setup(PLAYERS), plain_seats(4), map(PlayedMove, moves), Progress(len(moves)))
        # All share one cache, so that the voice's clips are made once.
        (self.folder / "cache").mkdir(exist_ok=True)
        (data / "cache").symlink_to(self.folder / "cache")
        return data


class Program:
    """Use it in a `with`. It has drawn its first frame, and `launched` is when it was started."""

    def __init__(self, bench, command, environment):
        self.server = bench.server
        self.place = None
        self.box = FakeBox()
        inherited = {
            name: value
            for name, value in os.environ.items()
            # An installed program has its bytecode.
            if not name.startswith(("KIVY", "KCFG", "SDL", "WAYLAND", "PYTHONDONTWRITEBYTECODE"))
        }
        shaders = {"MESA_SHADER_CACHE_DIR": str(bench.folder / "shaders")}
        self._log = bench.folder / f"{id(self)}.log"
        with self._log.open("w") as log:
            self.launched = time.monotonic()
            self._process = subprocess.Popen(
                [sys.executable, "-m", f"{__package__}.probe", *command(self.box.port)],
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=log,
                cwd=ROOT,
                env={**inherited, "DISPLAY": self.server.name, **shaders, **environment},
            )
        self.pid = self._process.pid
        self._answer()

    def __enter__(self):
        return self

    def __exit__(self, *exception):
        with self._process, self.box:
            self._process.kill()

    def at(self, place):
        self.place = place
        self.call("find_pixels", *self.server.put_window(self.pid, place))
        return self

    def call(self, name, *arguments):
        """A method of the probe, or a function of `backstage`."""
        self._process.stdin.write(pickle.dumps((name, arguments)))
        self._process.stdin.flush()
        return self._answer()

    def frame_times(self, start, end=float("inf")):
        return [ended - began for began, ended in self.call("frames", start, end)]

    def wait_until_still(self):
        while True:
            start = time.monotonic()
            time.sleep(STILL_SECONDS)
            if not self.call("frames", start - STILL_SECONDS / 2):
                return

    def wait_until_answered(self, button):
        """While one answer still shows, a second would send no line."""
        while self.box.lights[button] in (CLICK, REFUSAL):
            time.sleep(POLL_SECONDS)

    def light_delay(self, button, pressed, levels=(CLICK, REFUSAL)):
        answers = {f"LED {button} {level}" for level in levels}
        return self.box.wait_for(answers.__contains__, after=pressed).time - pressed

    def resident_megabytes(self):
        return int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{self.pid}/status").read_text())[1]) / 1024

    def _answer(self):
        try:
            answer = pickle.load(self._process.stdout)
        except EOFError:
            answer = RuntimeError("the program has ended")
        if isinstance(answer, Exception):
            answer.add_note(self._log.read_text()[-3000:])
            raise answer
        return answer


class Baseline(Program):
    """Stock Kivy, or if `tuned`, with Boomtable's own settings: its clock, and no multisampling."""

    def __init__(self, bench, tuned=False):
        # Its files go to the scratch folder, and its window is the product's size.
        size = {"KCFG_GRAPHICS_WIDTH": str(WIDTH), "KCFG_GRAPHICS_HEIGHT": str(HEIGHT)}
        environment = {"KIVY_HOME": str(bench.folder / "kivy"), **size}
        if tuned:
            environment |= {**ENVIRONMENT, "KCFG_GRAPHICS_MULTISAMPLES": "0"}
        super().__init__(bench, lambda port: [f"{__package__}.baseline", port], environment)

    def light_delay(self, button, pressed, levels=None):
        return super().light_delay(button, pressed, (255,))


class Product(Program):
    """Boomtable with its phones' server, a speaker, and a voice that calls every step.

    Its buttons are a serial box, or with `handsets` a Buzz! set that `--panel auto` finds.
    """

    def __init__(self, bench, data, handsets=False):
        self._data, self._phones = data, None
        flags = ["--data", data, "--voice=steps", "--phones=127.0.0.1:0"]

        def command(port):
            if handsets:
                return [f"{__package__}.handsets", port, "--panel=auto", *flags]
            return ["companion.cli.main", f"--panel=serial:{port}", *flags]

        super().__init__(bench, command, {"SDL_AUDIODRIVER": "dummy"})
        self.box.wait_connected()

    def with_voice(self):
        """Returns once the clips are made."""
        while self.call("is_making_speech"):
            time.sleep(0.2)
        assert list(self._data.glob("cache/speech/*.wav")), "this measure needs a voice: install espeak-ng"
        return self

    def with_phones(self):
        """Returns once the voice is ready too, and six pages are connected."""
        command = [sys.executable, Path(__file__).with_name("six_phones.py"), *self.phones_link()]
        self._phones = subprocess.Popen(command, stdout=subprocess.PIPE)
        assert self._phones.stdout.readline()
        return self.with_voice()

    def phones_link(self):
        """Gives the address and the code."""
        while not (found := re.search(r"phones: (http://\S+)/#(\S+)", self._log.read_text())):
            time.sleep(POLL_SECONDS)
        return found.groups()

    def __exit__(self, *exception):
        connected = self._phones is None or self._phones.poll() is None
        if self._phones is not None:
            with self._phones:
                self._phones.kill()
        super().__exit__(*exception)
        assert connected, "a phone was cut off"
        crashes = [path.read_text() for path in self._data.glob("errors.log") if path.is_file()]
        assert not crashes, crashes[0]

    def look(self):
        return self.call("look")

    def wait_for(self, wanted):
        deadline = time.monotonic() + PATIENCE
        while not wanted(sight := self.look()):
            assert time.monotonic() < deadline, f"the screen stayed at {sight}"
            time.sleep(POLL_SECONDS)

    def next_turn(self, game):
        """Skips to a still screen on which someone has a move to make, if need be in a new game."""
        while True:
            self.call("end_performance")
            sight = self.look()
            if sight.waits:
                self.call("go_on")
            elif not sight.turn:
                self.call("lay", game.setup(PLAYERS))
            else:
                self.wait_until_still()
                return self.look()


def processor_seconds(pid):
    """Of all its threads, to the nanosecond. This is the clock that `clock_getcpuclockid` gives on Linux."""
    return time.clock_gettime(~pid << 3 | 2)


def sleep_until(moment):
    time.sleep(max(0.0, moment - time.monotonic()))
