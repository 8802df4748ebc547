"""The screens that all games share.

`app.go("log")` opens `log.LogScreen`, laid out by `kv/screens/log.kv`.
"""

_SCREENS = {
    "lobby.home": ("home",),
    "lobby.seating": ("seating",),
    "lobby.players": ("players", "player"),
    "lobby.house_rules": ("house_rules", "check_cards"),
    "lobby.rules": ("rules", "setup_picture"),
    "menu.menu": ("menu", "seats", "latecomer"),
    "menu.log": ("log", "change_move"),
    "menu.match": ("match",),
    "menu.phones": ("phones",),
    "play.table": ("table", "lesson"),
    "play.result": ("result",),
    **{f"history.{name}": (name,) for name in ("history", "standings", "games")},
    "history.review": ("review", "correct_game", "bg_stats"),
    "settings.settings": ("settings", "sound", "about"),
    "settings.machine": ("doctor", "date", "touch_check"),
    "settings.hardware": ("hardware",),
}
MODULES = {name: f"{__name__}.{module}" for module, names in _SCREENS.items() for name in names}
"""The module of each screen, by the screen's name."""
