"""The yardstick: a Kivy app with one label. A press writes a light line, and its release changes the label.

A colour key and a tap change the label too.
"""

import threading
import time
from functools import partial

import serial
from kivy.app import App
from kivy.clock import Clock
from kivy.uix.label import Label

SETTLE_SECONDS = 0.02
"""It believes a release after as long as Boomtable does, since a real contact bounces."""


class BaselineApp(App):
    def __init__(self, port):
        super().__init__()
        self.box = serial.Serial(port, 115_200)
        self.inputs = 0

    def build(self):
        threading.Thread(target=self.listen, daemon=True).start()
        label = Label(text="Ready", font_size=36)
        label.bind(on_touch_down=lambda *_: self.show("Tap"))
        return label

    def listen(self):
        schedule = getattr(Clock, "schedule_once_free", Clock.schedule_once)
        for word, button, *_key in map(bytes.split, self.box):
            if word == b"UP":
                time.sleep(SETTLE_SECONDS)
            schedule(partial(self.hear, word, int(button)))

    def hear(self, word, button, _dt):
        if word == b"DOWN":
            self.box.write(b"LED %d 255\n" % button)
        else:
            self.show(f"Button {button}")

    def show(self, what):
        self.inputs += 1
        self.root.text = f"{what}, input {self.inputs}"


def main(arguments):
    BaselineApp(*arguments).run()
