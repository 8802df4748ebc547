"""Long lists come in pages: a drag on a small panel is too easily taken for a tap."""

from typing import Any

from kivy.properties import NumericProperty
from kivy.uix.boxlayout import BoxLayout


class Pager(BoxLayout):
    """The keys to turn pages with. It takes no room while there is only one. `page` counts from 0."""

    page = NumericProperty(0)
    pages = NumericProperty(1)

    def count(self, items: int, per_page: int) -> range:
        """Sets the number of pages, and returns the indexes of the items on this one."""
        self.pages = max(1, -(-items // per_page))
        self.turn(0)
        return range(self.page * per_page, min(items, (self.page + 1) * per_page))

    def turn(self, pages: int) -> None:
        """Forwards or backwards, as far as there are pages."""
        self.page = max(0, min(self.pages - 1, self.page + pages))

    def on_touch_down(self, touch: Any) -> bool:
        return bool(self.pages > 1 and super().on_touch_down(touch))
