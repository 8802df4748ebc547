"""The rules as this table plays them, topic by topic, with each ruling and each house rule marked."""

from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, text_width
from companion.clients.screen.screens.screen import Page
from companion.clients.screen.widgets.key import Key
from companion.core.game import Game
from companion.core.house_rules import Value
from companion.core.language import N_, _
from companion.core.parts import needed
from companion.core.parts.guide import Point, Source, Topic, guide_of
from companion.engine.commands import StartLesson
from companion.engine.lobby.plan import remembered_rules
from kv import theme

POINTS_A_PAGE = 7
TOPICS_IN_VIEW = 12
CARD_ROOM = 150
MARKS = {
    Source.RULING: (N_("Ruling"), theme.ICE, N_("Ruling: the printed rules leave it open, so we decided.")),
    Source.HOUSE: (N_("House rule"), theme.GOLD, ""),
}


class Leaf(NamedTuple):
    """One page: a topic, or as much of it as fits."""

    topic: Topic
    points: tuple[Point, ...]


class TopicTab(Key):
    def paint(self, pen: Pen) -> None:
        ink = self.paint_ground(pen)
        box = pen.box.inset(5, 4)
        lines = 1 if text_width(self.text, 15, bold=True) <= box.w else 2
        words, mark = box.middle(box.w, min(box.h, 32 + 18 * lines)).cut_bottom(18 * lines, 2)
        pen.art(self.art, mark, self.tint or ink)
        pen.text(self.text, words, 15, ink, bold=True, align="center", lines=lines)


class RulesPage(Painted):
    leaf = ObjectProperty(None, allownone=True)

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.PANEL)
        if self.leaf is None:
            return
        topic, points = self.leaf
        heading, body = pen.box.inset(14, 8).cut_top(34, 4)
        mark, title = heading.cut_left(32, 10)
        pen.art(topic.art, mark, theme.GOLD)
        pen.text(topic.title, title, 24, theme.GOLD, bold=True)
        for source, (_word, _colour, meaning) in MARKS.items():
            if meaning and any(point.source is source for point in points):
                line, body = body.cut_bottom(18)
                pen.text(_(meaning), line, 14, theme.MUTED)
        size = _size_for(points, body)
        needs = [_height(point, body.w, size) for point in points]
        if any(point.art for point in points):
            needs = [max(needs)] * len(needs)
        stretch = min(1.5, body.h / sum(needs))
        for point, need in zip(points, needs, strict=True):
            row, body = body.cut_top(need * stretch)
            _paint_point(pen, row, point, size)


def _size_for(points: Sequence[Point], body: Rect) -> int:
    """One size for the whole page: the largest at which it fits."""
    fitting = (size for size in range(20, 14, -1) if sum(_height(p, body.w, size) for p in points) <= body.h)
    return next(fitting, 14)


def _height(point: Point, width: float, size: int) -> float:
    lines = 1 + int(text_width(point.text, size) * 1.1 / (width - _margin(point)))
    return max(lines * size * 1.2 + 10, 42 if point.art else 0)


def _margin(point: Point) -> float:
    """The room beside the text: for the bullet or the card, and for the mark if there is one."""
    if point.art:
        return CARD_ROOM + 10
    return 18 + (text_width(_(MARKS[point.source][0]), 14, bold=True) + 24 if point.source in MARKS else 0)


def _paint_point(pen: Pen, row: Rect, point: Point, size: int) -> None:
    pen.plate(row._replace(h=1), theme.KEY, 0)
    if point.art:
        card, words = row.inset(0, 3).cut_left(CARD_ROOM, 10)
        face, title = card.cut_left(44, 10)
        face = face.middle(min(44, face.h), min(56, face.h))
        pen.plate(face, theme.PAPER, 6)
        pen.art(point.art, face.middle(face.w * 0.76), theme.NIGHT)
        pen.text(point.title, title, 18, bold=True, lines=2)
        pen.text(point.text, words, size, lines=0)
        return
    bullet, words = row.inset(0, 2).cut_left(8, 10)
    colour = theme.MUTED
    if point.source in MARKS:
        word, colour, _meaning = MARKS[point.source]
        tag, words = words.cut_right(_margin(point) - 26, 8)
        pen.plate(tag.middle(tag.w, 24), colour, 12)
        pen.text(_(word), tag.middle(tag.w, 24), 14, theme.NIGHT, bold=True, align="center")
    pen.plate(bullet.middle(8), colour, 4)
    pen.text(point.text, words, size, lines=0)


def _with_house_rules(topics: tuple[Topic, ...]) -> tuple[Topic, ...]:
    """Gathers the house rules, if there are any, on a first page."""
    changed = tuple(point for topic in topics for point in topic.points if point.source is Source.HOUSE)
    return (Topic(_("House rules"), "sliders", changed), *topics) if changed else topics


class RulesScreen(Page):
    credit = StringProperty()
    teaches = BooleanProperty(False)

    def enter(self, game: Game, page: int = 0) -> None:
        """Shows the house rules of the game on the table, or else those that the next would have."""
        self._game, now = game, self.app.view.game
        self.title, self.credit, self.teaches = game.title, needed(guide_of(game)).credit(), now is None
        if now is not None and now.key == game.key:
            self._lay_out(page, now.setup.house_rules)
        else:
            self.ask(lambda store: remembered_rules(store, game), partial(self._lay_out, page))

    def _lay_out(self, page: int, house_rules: Mapping[str, Value]) -> None:
        topics = needed(guide_of(self._game)).topics(house_rules, self.app.settings.count_on == "screen")
        self._topics = _with_house_rules(topics)
        self._leaves = [
            Leaf(topic, topic.points[start : start + POINTS_A_PAGE])
            for topic in self._topics
            for start in range(0, len(topic.points), POINTS_A_PAGE)
        ]
        self._tabs = [self._add_tab() for _topic in self._topics[:TOPICS_IN_VIEW]]
        self.ids.pager.page = page
        self.ids.pager.bind(page=self._show)
        self._show()

    def open_setup_picture(self) -> None:
        now = self.app.view.game
        if now is not None and now.key == self._game.key:
            self.app.go("setup_picture", game=self._game, setup=now.setup, seats=now.seats)
        else:
            self.app.go("setup_picture", game=self._game)

    def open_lesson(self) -> None:
        self.app.send(StartLesson(self._game.key))

    def _add_tab(self) -> Key:
        tab = TopicTab(rapid=True)
        tab.bind(on_tap=self._turn_to)
        self.ids.tabs.add_widget(tab)
        return tab

    def _turn_to(self, tab: Any) -> None:
        self.ids.pager.page = [leaf.topic for leaf in self._leaves].index(tab.meaning)

    def _show(self, *_args: object) -> None:
        page = self.ids.pager.count(len(self._leaves), 1)[0]
        self.app.remember(page=page)
        self.ids.page.leaf = leaf = self._leaves[page]
        first = max(0, self._topics.index(leaf.topic) + 1 - len(self._tabs))
        for tab, topic in zip(self._tabs, self._topics[first:], strict=False):
            tab.text, tab.art, tab.meaning, tab.chosen = topic.title, topic.art, topic, topic is leaf.topic
            tab.fill, tab.tint = (theme.RAISED, theme.GOLD) if tab.chosen else (theme.PANEL, None)
