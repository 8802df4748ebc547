"""The rules as this table plays them, topic by topic, and the picture of the set-up."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from kivy.properties import BooleanProperty, ObjectProperty, StringProperty

from companion.clients.screen.draw.geometry import Rect
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen, blend, text_width
from companion.clients.screen.screens import Page
from companion.clients.screen.screens.home import teach
from companion.clients.screen.widgets import set_children
from companion.clients.screen.widgets.badge import colour_of, shape_of
from companion.clients.screen.widgets.controls import Segment
from companion.clients.screen.widgets.key import Key, Tappable
from companion.core.game import Game
from companion.core.language import N_, _
from companion.core.parts import needed
from companion.core.parts.guide import Piece, Point, Source, Spread, Topic, guide_of
from companion.core.setup import Setup, Value, nameless_players
from companion.engine.view.lobby import remembered_rules
from companion.engine.view.names import brief_setup, coloured
from companion.storage.model import Seat, plain_seats
from kv import theme

POINTS_A_PAGE = 7
TOPICS_IN_VIEW = 12
CARD_ROOM = 150
MARKS = {
    Source.RULING: (N_("Ruling"), theme.ICE, N_("Ruling: the printed rules leave it open, so we decided.")),
    Source.HOUSE: (N_("House rule"), theme.GOLD, ""),
}
FELT = blend(theme.NIGHT, theme.MINT, 0.17)
RIM = blend(theme.NIGHT, theme.STONE, 0.55)
USUAL_PLAYERS = 4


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
    leaf = ObjectProperty()

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.PANEL)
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
        guide, now = needed(guide_of(game)), self.app.view.game
        self._game, self._playing = game, now if now and now.key == game.key else None
        self.title, self.credit, self.teaches = game.title, guide.credit(), now is None
        rules = self._playing.setup.house_rules if self._playing else remembered_rules(self.app.state, game)
        topics = guide.topics(rules, self.app.settings.count_on == "screen")
        self._topics = _with_house_rules(topics)
        self._leaves = [
            Leaf(topic, topic.points[start : start + POINTS_A_PAGE])
            for topic in self._topics
            for start in range(0, len(topic.points), POINTS_A_PAGE)
        ]
        self._tabs = [TopicTab(rapid=True, on_tap=self._turn_to) for _topic in self._topics[:TOPICS_IN_VIEW]]
        set_children(self.ids.tabs, self._tabs)
        self.ids.pager.page = page
        self.ids.pager.bind(page=self._show)
        self._show()

    def open_setup_picture(self) -> None:
        if now := self._playing:
            self.app.go("setup_picture", game=self._game, setup=now.setup, seats=now.seats)
        else:
            self.app.go("setup_picture", game=self._game)

    def open_lesson(self) -> None:
        teach(self.app, self._game)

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


class SpreadPicture(Tappable):
    spread = ObjectProperty()
    players = ObjectProperty(())
    """Each one's name and seat, clockwise."""

    def paint(self, pen: Pen) -> None:
        spread: Spread = self.spread
        legend, room = pen.box.cut_bottom(96, 4)
        table = room.inset(4, 15)
        pen.plate(table, RIM, 64)
        pen.plate(table.inset(6), FELT, 58)
        far = (len(self.players) + 1) // 2
        sides = room.inset(40, 0)
        for row, players in (
            (sides.cut_top(84)[0], self.players[:far]),
            (sides.cut_bottom(84)[0], self.players[far:][::-1]),
        ):
            for column, (name, seat) in zip(row.columns(len(players), 8), players, strict=True):
                place = column.middle(min(column.w, 250), column.h)
                _paint_place(pen, place, name, seat, spread.each, far=row.y == room.y)
        middle = room.inset(24, 90).moved(0, 6)
        middle = middle.middle(min(middle.w, 168 * len(spread.middle)), min(middle.h, 124))
        for box, piece in zip(middle.columns(len(spread.middle), 6), spread.middle, strict=True):
            label, picture = box.cut_bottom(42, 4)
            pen.plate(picture.middle(picture.h), blend(FELT, theme.NIGHT, 0.6), picture.h / 2)
            _paint_piece(pen, picture.middle(picture.h * 0.68), piece, theme.PAPER, 18)
            pen.text(piece.label, label, 17, bold=True, align="center", lines=2, top=True)
        _paint_legend(pen, legend, spread)


def _paint_place(pen: Pen, box: Rect, name: str, seat: Seat, pieces: Sequence[Piece], *, far: bool) -> None:
    colour = colour_of(seat)
    tag, mat = box.cut_top(34, 4) if far else box.cut_bottom(34, 4)
    tag = tag.middle(min(tag.w, text_width(name, 19, bold=True) + 54), tag.h)
    pen.plate(tag, colour, 17)
    pen.label(shape_of(seat), name, tag.inset(14, 0), 19, theme.NIGHT, elide=True)
    mat = mat.middle(min(mat.w, 56 * len(pieces)), mat.h)
    for spot, piece in zip(mat.columns(len(pieces)), pieces, strict=True):
        _paint_piece(pen, spot.middle(38), piece, colour, 14)


def _paint_piece(pen: Pen, box: Rect, piece: Piece, tint: theme.Colour, size: int) -> None:
    pen.art(piece.art, box, tint)
    if piece.amount:
        width = text_width(piece.amount, size, bold=True) + size * 0.6
        tag = Rect(box.x + box.w - 14, box.y + box.h - size * 0.9, width, size * 1.3)
        pen.plate(tag, theme.PAPER, size)
        pen.text(piece.amount, tag, size, theme.NIGHT, bold=True, align="center")


def _paint_legend(pen: Pen, box: Rect, spread: Spread) -> None:
    pen.plate(box, theme.PANEL)
    row, note = box.inset(14, 4).cut_top(52)
    heading = _("Each player takes")
    title, row = row.cut_left(min(150, text_width(heading, 18, bold=True)), 20)
    pen.text(heading, title, 18, theme.GOLD, bold=True, lines=2)
    row = row._replace(w=min(row.w, 300 if len(spread.each) == 1 else 170 * len(spread.each)))
    for spot, piece in zip(row.columns(len(spread.each), 6), spread.each, strict=True):
        mark, words = spot.cut_left(34, 8)
        pen.art(piece.art, mark)
        pen.text(f"{piece.label} {piece.amount}".strip(), words, 18, bold=True, lines=2)
    pen.plate(note._replace(h=1), theme.KEY, 0)
    pen.text(spread.note, note, 18, lines=2)


class SetupPictureScreen(Page):
    def enter(self, game: Game, setup: Setup | None = None, seats: Sequence[Seat] = ()) -> None:
        """With no `setup`, the number of players is chosen here."""
        self._game = game
        if setup is None:
            self._offer_counts(remembered_rules(self.app.state, game))
        else:
            self._show(setup, seats)

    def _offer_counts(self, house_rules: Mapping[str, Value]) -> None:
        game, counts = self._game, self.ids.counts

        def lay(count: int) -> None:
            counts.show(count)
            self._show(game.setup(nameless_players(count), house_rules), plain_seats(count))

        counts.offer([Segment(count, str(count)) for count in game.players], lay)
        lay(min(game.players, key=lambda count: abs(count - USUAL_PLAYERS)))

    def _show(self, setup: Setup, seats: Sequence[Seat]) -> None:
        setup, on_screen = brief_setup(coloured(setup, seats)), self.app.settings.count_on == "screen"
        present = [seat for seat in setup.seats if seat not in setup.arrives]
        self.title = _("Set-up for {count} players").format(count=len(present))
        self.ids.picture.players = tuple((setup.names[seat], seats[seat - 1]) for seat in present)
        self.ids.picture.spread = needed(guide_of(self._game)).spread(setup, on_screen)
