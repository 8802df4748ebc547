"""The screens that all games share.

`app.go("log")` opens `log.LogScreen`, laid out by `kv/screens/log.kv`.
"""

GROUPS = {
    "lobby": ("home", "seating", "players", "player", "house_rules", "check_cards", "setup_picture", "rules"),
    "play": ("table", "lesson", "result"),
    "menu": ("menu", "log", "change_move", "match", "seats", "phones"),
    "history": ("history", "review", "standings", "games"),
    "settings": ("settings", "sound", "hardware", "touch_check", "doctor", "date", "about"),
}
MODULES = {name: f"{__name__}.{group}.{name}" for group, names in GROUPS.items() for name in names}
"""The module of each screen, by the screen's name."""
