import pkgutil
import re
from collections import Counter
from importlib import import_module
from pathlib import Path

from kivy.uix.widget import Widget

import companion
import kv


def descendants(kind):
    return {kind}.union(*map(descendants, kind.__subclasses__()))


def test_a_name_in_a_layout_means_one_widget():
    """Kivy would take whichever of two was imported first."""
    for module in pkgutil.walk_packages(companion.__path__, "companion."):
        if ".screen" in module.name:
            import_module(module.name)
    ours = Counter(kind.__name__ for kind in descendants(Widget) if kind.__module__.startswith("companion."))
    layouts = "".join(file.read_text("utf-8") for file in Path(kv.__file__).parent.glob("*/*.kv"))
    assert [name for name in set(re.findall(r"\w+", layouts)) if ours[name] > 1] == []
