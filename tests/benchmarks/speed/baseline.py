"""The yardstick: a Kivy app with one label. A press changes the label and writes one light line."""

import threading
from functools import partial

import serial
from kivy.app import App
from kivy.clock import Clock
from kivy.uix.label import Label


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
        for line in self.box:
            if line.startswith(b"DOWN "):
                schedule = getattr(Clock, "schedule_once_free", Clock.schedule_once)
                schedule(partial(self.pressed, int(line.split()[1])))

    def pressed(self, button, _dt):
        self.show(f"Button {button}")
        self.box.write(b"LED %d 255\n" % button)

    def show(self, what):
        self.inputs += 1
        self.root.text = f"{what}, input {self.inputs}"


def main(arguments):
    BaselineApp(*arguments).run()
