"""Turns a panel to face the far side of a screen that lies flat."""

from typing import Any

from kivy.graphics import PopMatrix, PushMatrix, Rotate
from kivy.properties import BooleanProperty
from kivy.uix.boxlayout import BoxLayout


class Facing(BoxLayout):
    """A container whose children are drawn and touched upside down while it is `turned`."""

    turned = BooleanProperty(False)

    def __init__(self, **properties: Any) -> None:
        super().__init__(**properties)
        with self.canvas.before:
            PushMatrix()
            self._rotation = Rotate()
        with self.canvas.after:
            PopMatrix()
        for name in ("turned", "center"):
            self.fbind(name, self._turn)
        self._turn()

    def to_local(self, x: float, y: float, **_: object) -> tuple[float, float]:
        return (2 * self.center_x - x, 2 * self.center_y - y) if self.turned else (x, y)

    to_parent = to_local

    def on_touch_down(self, touch: Any) -> bool:
        touch.push()
        touch.apply_transform_2d(self.to_local)
        try:
            return bool(super().on_touch_down(touch))
        finally:
            touch.pop()

    def _turn(self, *_: object) -> None:
        self._rotation.origin = round(2 * self.center_x) / 2, round(2 * self.center_y) / 2
        self._rotation.angle = 180 if self.turned else 0
