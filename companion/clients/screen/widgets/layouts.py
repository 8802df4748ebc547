"""Loads each layout of `kv/` the first time that it is needed."""

from functools import cache
from importlib.resources import files

from kivy.lang import Builder

# A layout can name a widget only once its class exists.
from companion.clients.screen.widgets import alerts, badge, facing, key, pager, text  # noqa: F401


@cache
def load_layout(name: str) -> None:
    if name != "widgets":
        load_layout("widgets")
    Builder.load_string(files("kv").joinpath(f"{name}.kv").read_text("utf-8"), filename=f"{name}.kv")
