"""Home, joining, and the saved players."""

from companion.bots import STRONG
from companion.clients.screen.screens.players import PlayerForm
from companion.clients.screen.widgets import Choice
from companion.core.language import _
from companion.engine.commands import OpenLobby, Plan, PutAside, Sit
from companion.storage.players import add_player, saved_players
from tests.storage.evenings import won_by


def home(ui):
    yield "home"
    ui.start("race", 2)
    ui.start("gobomb", 6, ["2 play copy"])
    ui.send(PutAside())
    yield "home-continue"
    ui.screen.teach(ui.engine.games["gobomb"])
    yield "which-lesson"
    ui.app.shell.alerts = {_("Not saved"): "…"}
    ui.app.question(_("Before you play"), _("There is no move to undo."), Choice(_("OK")))
    yield "question"


def six_seats(ui):
    ui.start("gobomb", 6)
    ui.send(PutAside())
    ui.join("gobomb")
    ui.send(Plan(rules={"fresh-hands": "yes"}))
    ui.tap(_("Live fuse"))
    ui.press(2, 3, 6)
    ui.send(Sit(1, controller=STRONG))
    yield "six-joining"
    ui.tap(_("Same as last time"))
    yield "six-as-last-time"
    ui.tap(_("Start"))
    yield "six-first-game"


def seating(ui):
    ui.join("race")
    yield "seating-empty"
    ui.go("players")
    yield "players-none"
    for look, name in enumerate(ui.names):
        add_player(ui.store, name, look, look)
    ui.send(OpenLobby(None))
    ui.join("race")
    for place, player in enumerate(saved_players(ui.store)[:2], 1):
        ui.send(Sit(place, player.name))
    ui.send(Sit(3))
    ui.send(Sit(5, controller=STRONG))
    yield "seating-full"
    ui.go("players", place=ui.lobby.place(3))
    yield "players-choosing"
    ui.go("player", form=PlayerForm(*saved_players(ui.store)[0]))
    yield "player"
    won_by(ui.store, 1, "Dani", "Eve")
    first = saved_players(ui.store)[0]
    ui.go("player", form=PlayerForm(*first._replace(name="Dani")))
    ui.tap(_("Save"))
    yield "player-merging"
    ui.tap(_("Merge"))
    ui.go("player", form=PlayerForm(*first._replace(name="Dani")))
    yield "player-merged"
