"""The settings, in groups, with the pages for the speaker and about the program."""

from collections.abc import Callable
from functools import partial
from itertools import starmap
from typing import Any, NamedTuple

from kivy.core.window import Window
from kivy.factory import Factory
from kivy.properties import ObjectProperty

from companion import __version__
from companion.clients.screen.draw.painted import Painted
from companion.clients.screen.draw.pen import Pen
from companion.clients.screen.draw.timeline import NO_TASK
from companion.clients.screen.screens import Page, in_background
from companion.clients.screen.widgets import Choice, set_children
from companion.clients.screen.widgets.controls import Segment, SettingRow, ToggleKey
from companion.core.language import LANGUAGES, N_, _
from companion.core.parts.guide import guide_of
from companion.engine.view.model import View
from companion.feedback.voices import ESPEAK
from companion.system import service
from companion.system.audio import HDMI, JACK, SYSTEM_OUTPUT, USB, Card, cards_to_try
from companion.system.display import landscape_rotation
from hardware.panel import BUTTONS
from kv import theme

PREVIEW_SECONDS = 1.5
SCREEN_LEVELS = (30, 45, 60, 80, 100)
"""The lowest can still be read in a lit room, to find this setting again."""
TURN_SECONDS = (15, 30, 60, 90)
LIGHT_LEVELS = (10, 25, 50, 75, 100)


class Setting(NamedTuple):
    """`name` is a field of `Settings`. With no `segments` it is on or off."""

    name: str
    art: str
    title: str
    detail: str
    segments: tuple[Segment, ...] = ()


def _percentages(levels: tuple[int, ...]) -> tuple[Segment, ...]:
    return tuple(Segment(level, f"{level}%") for level in levels)


def _screen() -> list[Setting]:
    languages = tuple(Segment(code, name) for code, name in LANGUAGES.items())
    landscape = landscape_rotation(Window.system_size)
    angles = (Segment(angle, f"{angle}°") for angle in sorted((landscape, (landscape + 180) % 360)))
    rotations = (Segment(-1, _("Auto")), *angles)
    levels = _percentages(SCREEN_LEVELS)
    return [
        Setting("language", "globe", _("Language"), _("Records are the same in each"), languages),
        Setting("screen_brightness", "sun", _("Brightness"), _("It dims when left alone"), levels),
        Setting("rotation", "rotate", _("Rotation"), _("For a screen mounted upside down"), rotations),
        Setting("reduced_motion", "motion", _("Reduced motion"), _("Nothing flies, hops or shakes")),
    ]


def _play() -> list[Setting]:
    paces = Segment("usual", _("Usual")), Segment("easy", _("Gentle")), Segment("slow", _("Slow"))
    clock = (Segment(0, _("Off")), *(Segment(n, _("{seconds} s").format(seconds=n)) for n in TURN_SECONDS))
    return [
        Setting("pace", "gauge", _("Pace"), _("Of animations, stand-ins and a game’s clock"), paces),
        Setting("turn_clock", "timer", _("Turn clock"), _("Counts a turn down, and plays no move"), clock),
        Setting("memory_aid", "eye", _("Memory aid"), _("Show the cards that are left in each hand")),
        Setting("table_flat", "flat", _("Table flat"), _("The screen turns to face whoever is next")),
    ]


def _cues() -> list[Setting]:
    levels = _percentages(LIGHT_LEVELS)
    return [
        Setting("mute", "mute", _("Mute"), _("No sound at all. The lights still play.")),
        Setting("quiet", "quiet", _("Quiet"), _("Fewer, lower and shorter sounds")),
        Setting("light_brightness", "arcade", _("Lights"), _("How bright the buttons are"), levels),
        Setting("no_flashing", "flash", _("No flashing"), _("Steady light, on the screen and the buttons")),
    ]


class Group(NamedTuple):
    """A tab of the page. `lead` names a widget of the layout that stands above its settings."""

    title: str
    art: str
    tint: theme.Colour
    settings: Callable[[], list[Setting]]
    lead: str = ""


GROUPS = {
    "screen": Group(N_("Screen"), "sun", theme.GOLD, _screen),
    "play": Group(N_("Play"), "cards", theme.MINT, _play),
    "cues": Group(N_("Sound and light"), "speaker", theme.ICE, _cues, "SoundLink"),
    "machine": Group(N_("Machine"), "power", theme.STONE, list, "MachineTiles"),
}


class SettingsScreen(Page):
    _preview = NO_TASK

    def enter(self, group: str = "screen") -> None:
        self._tabs = {}
        for name, each in GROUPS.items():
            tab = self._tabs[name] = Factory.SettingsTab(text=_(each.title), art=each.art, tint=each.tint)
            tab.bind(on_tap=lambda _tab, name=name: self._open(name))
            self.ids.tabs.add_widget(tab)
        self._open(group)

    def show(self, view: View) -> None:
        settings = view.settings
        for name, control in self._controls.items():
            if isinstance(control, ToggleKey):
                control.on = getattr(settings, name)
            else:
                control.show(getattr(settings, name))

    def ask_to_restart(self) -> None:
        self._ask(_("Restart the machine?"), _("Restart"), _("Restarting…"), service.restart)

    def ask_to_power_off(self) -> None:
        self._ask(_("Power off the machine?"), _("Power off"), _("Powering off…"), service.power_off)

    def _open(self, name: str) -> None:
        self.app.remember(group=name)
        for other, tab in self._tabs.items():
            tab.chosen = other == name
        group = GROUPS[name]
        self._controls = {setting.name: self._control(setting, group.tint) for setting in group.settings()}
        first = [Factory.get(group.lead)()] if group.lead else []
        set_children(self.ids.rows, [*first, *self._controls.values()])
        self.show(self.app.view)

    def _control(self, setting: Setting, tint: theme.Colour) -> Any:
        if setting.segments:
            row = SettingRow(art=setting.art, tint=tint, title=setting.title, detail=setting.detail)
            row.offer(setting.segments, partial(self._change, setting.name))
            return row
        toggle = ToggleKey(text=setting.title, detail=setting.detail, art=setting.art, tint=tint)
        toggle.bind(on_tap=lambda key: self._change(setting.name, not key.on))
        return toggle

    def _change(self, name: str, value: object) -> None:
        self.change(**{name: value})
        if name == "light_brightness":
            self._show_the_lights()

    def leave(self) -> None:
        super().leave()
        self.app.buttons.cues.force_lights(None)

    def _show_the_lights(self) -> None:
        cues = self.app.buttons.cues
        cues.force_lights(BUTTONS)
        self._preview.cancel()
        self._preview = self.after(PREVIEW_SECONDS, partial(cues.force_lights, None))

    def _ask(self, question: str, yes: str, doing: str, action: Callable[[], None]) -> None:
        app = self.app
        if not app.view.saved:
            text = _("The latest moves are not saved, and will be lost.")
        else:
            text = _("Every game is saved, and will be here next time.")

        def go_ahead() -> None:
            app.say(doing)
            in_background(self.app, action, lambda _none: app.say(doing))

        app.question(question, text, Choice(_("Not now")), Choice(yes, go_ahead, theme.FIRE))


VOLUMES = (20, 40, 60, 80, 100)
MOST_CARDS = 4
LOOK_SECONDS = 2.0


class SoundScreen(Page):
    def enter(self) -> None:
        voices = {"off": _("Off"), "highlights": _("Highlights"), "steps": _("Every step")}
        self.ids.volume.offer(_percentages(VOLUMES), lambda level: self.change(volume=level))
        self.ids.voice.offer(starmap(Segment, voices.items()), lambda level: self.change(voice=level))
        self._cards: list[Card] | None = None
        self._tested = self.app.settings
        self._look()

    def show(self, view: View) -> None:
        settings, cards = view.settings, self._cards or []
        picked = next((card for card in cards if card.id == settings.sound_card), None)
        best = picked or next(iter(cards), None)
        if best is None:
            self.ids.card.detail = _("Plug in a USB speaker for effects and a voice.")
        else:
            self.ids.card.detail = best.name or _("The system’s own output.")
        sound = self.app.buttons.sound
        voice = sound.voice(settings.language) if sound else None
        self.ids.voice.detail = _voice_detail(voice.engine if voice else None)
        self.ids.test.why = (
            _("Mute is on.") if settings.mute else "" if best else _("No sound card was found.")
        )
        self.ids.volume.show(settings.volume)
        self.ids.card.show(picked.id if picked else "")
        self.ids.voice.show(
            settings.voice if voice else "off", lambda _level: "" if voice else self.ids.voice.detail
        )
        if (settings.volume, settings.sound_card) != (self._tested.volume, self._tested.sound_card):
            self.test()
        self._tested = settings

    def test(self) -> None:
        if sound := self.app.buttons.sound:
            sound.test()

    def _look(self) -> None:
        """Looks again for speakers, so that one plugged in now appears on the page."""
        if (cards := cards_to_try()) != self._cards:
            self._cards = cards
            own = [card for card in cards if card != SYSTEM_OUTPUT][:MOST_CARDS]
            self.ids.card.offer(_segments(own), lambda card: self.change(sound_card=card))
            self.show(self.app.view)
        self.after(LOOK_SECONDS, self._look)


def _segments(cards: list[Card]) -> list[Segment]:
    """Names each card by its kind, with a number if there are several of that kind."""
    kinds = {USB: "USB", HDMI: "HDMI", JACK: _("Jack")}
    labels = [kinds.get(card.kind, _("Board")) for card in cards]
    segments = [Segment("", _("Auto"))]
    for index, (card, label) in enumerate(zip(cards, labels, strict=True), 1):
        number = f" {labels[:index].count(label)}" if labels.count(label) > 1 else ""
        segments.append(Segment(card.id, label + number))
    return segments


def _voice_detail(engine: str | None) -> str:
    if engine is None:
        return _("No voice is installed. The manual says how to get one.")
    if engine == ESPEAK:
        return _("The manual says how to get a clearer voice.")
    return _("Calls turns, shots and explosions by name")


class GameCredit(Painted):
    game = ObjectProperty()

    def paint(self, pen: Pen) -> None:
        pen.plate(pen.box, theme.PANEL, theme.RADIUS + 2)
        cover, words = pen.box.inset(14).cut_left(0.375 * (pen.box.w - 42), 14)
        title, credit = words.rows(2)
        pen.art(self.game.key, cover)
        pen.text(self.game.title, title, 24, bold=True, lines=2)
        if guide := guide_of(self.game):
            pen.text(guide.credit(), credit, 17, theme.MUTED, lines=0, top=True)


class AboutScreen(Page):
    def enter(self) -> None:
        self.ids.version.text = _("Version {number}").format(number=__version__)
        set_children(self.ids.games, [GameCredit(game=game) for game in self.app.games.values()])
