"""The page's own sentences. Whatever is about a game comes worded in its view."""

from companion.core.language import _, speaking


def page_words(language: str) -> dict[str, str]:
    with speaking(language):
        return {
            "connecting": _("Looking for the table…"),
            "offline": _("Offline. Looking for the table…"),
            "scan": _("Scan the code on the table’s screen."),
            "unsaved": _("Not saved"),
            "noGame": _("Choose a game on the table’s screen."),
            "pickSeat": _("Tap your seat"),
            "pickPlace": _("Tap your name, or a free place"),
            "watch": _("Just watch"),
            "sit": _("Take a seat"),
            "stand": _("Give up my seat"),
            "standHelp": _("Your face-down card and tokens’ values are then lost."),
            "held": _("on a phone"),
            "heldWhy": _("That seat is taken. It can be freed on the table’s screen, under Phones."),
            "standIn": _("Stand-in"),
            "freePlace": _("Free place"),
            "you": _("you"),
            "name": _("Your name"),
            "join": _("Join"),
            "start": _("Start"),
            "rematch": _("Rematch"),
            "menu": _("Menu"),
            "close": _("Close"),
            "ok": _("OK"),
            "erase": _("Erase"),
            "rules": _("Rules"),
            "sound": _("Play the table’s sounds here"),
            "download": _("Download"),
            "backup": _("A backup"),
            "history": _("The history"),
            "record": _("This game’s record"),
            "tokens": _("Your tokens"),
            "holdToSee": _("hold to see"),
            "noteValue": _("tap to note a value"),
            "timer": _("Timer"),
            "boom": _("Boom!"),
            "canWin": _("can win"),
            "out": _("out"),
        }
