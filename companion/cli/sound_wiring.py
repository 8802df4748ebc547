"""Gives a running table its speaker and its voice."""

import argparse
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from companion.cli.wiring import Wired
from companion.core.language import _
from companion.engine.view.model import TOUCHSCREEN
from companion.feedback.sound import Sound
from companion.feedback.speaker import Speaker


@contextmanager
def open_sound(args: argparse.Namespace, wired: Wired, *, keep: bool) -> Iterator[None]:
    """Starts the speaker and the voice. Without `keep`, its clips are gone when it ends."""
    engine, arcade = wired.engine, wired.arcade
    with ExitStack() as stack:
        scratch = None if keep else Path(stack.enter_context(TemporaryDirectory(prefix="boomtable-")))
        sound = stack.enter_context(closing(Sound(Speaker(), engine.games, wired.folder, scratch)))
        if args.voice not in (None, "off") and sound.voice(engine.preferences.now.language) is None:
            wired.notices.append(
                _("There is no speech engine, so nothing is spoken. Run “make voice”, or install espeak-ng.")
            )
        arcade.sound, arcade.player.speaker = sound, sound.speaker
        engine.stand_ins.seconds_to_wait = sound.seconds_of_speech_left
        engine.subscribe(sound.follow, TOUCHSCREEN)
        yield
