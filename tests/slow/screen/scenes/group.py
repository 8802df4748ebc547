from companion.bots import STRONG
from companion.clients.screen.screens.lobby.player import PlayerForm
from companion.clients.screen.widgets.sheet import Choice
from companion.core.language import _
from companion.engine.commands import ChangeHouseRules, CloseLobby, Join
from companion.storage.players import add_player, saved_players
from tests.storage.evenings import won_by


def home(ui):
    yield "home"
    ui.start("race", 2)
    ui.start("gobomb", 6, ["2 play copy"])
    ui.table.put_aside()
    yield "home-continue"
    ui.app.shell.alerts = {_("Not saved"): "…"}
    ui.app.question(_("Before you play"), _("There is no move to undo."), Choice(_("OK")))
    yield "question"


def six_seats(ui):
    ui.start("gobomb", 6)
    ui.table.put_aside()
    ui.panel.status = ui.panel.status._replace(kind="gpio")
    ui.join("gobomb")
    yield "six-new-buttons"
    ui.app.say("")
    ui.send(ChangeHouseRules({"fresh-hands": "yes", "explosions": 3}))
    for button in (2, 3, 6):
        ui.press(button)
    ui.send(Join(1, controller=STRONG))
    yield "six-joining"
    ui.tap(_("Same as last time"))
    ui.tap(_("Every move"))
    yield "six-as-last-time"
    ui.tap(_("Start"))
    yield "six-first-game"


def seating(ui):
    ui.join("race")
    yield "seating-empty"
    ui.go("players")
    yield "players-none"
    for look, name in enumerate(ui.names):
        add_player(ui.engine.store, name, look, look)
    ui.send(CloseLobby())
    ui.join("race")
    for place, player in enumerate(saved_players(ui.engine.store)[:2], 1):
        ui.send(Join(place, player))
    ui.send(Join(3))
    ui.send(Join(5, controller=STRONG))
    yield "seating-full"
    ui.go("players", place=ui.lobby.place(3))
    yield "players-choosing"
    ui.go("player", form=PlayerForm(*saved_players(ui.engine.store)[0]))
    yield "player"
    won_by(ui.engine.store, 1, "Dani", "Eve")
    first = saved_players(ui.engine.store)[0]
    ui.go("player", form=PlayerForm(*first._replace(name="Dani")))
    ui.tap(_("Save"))
    yield "player-merging"
    ui.tap(_("Merge"))
    ui.go("player", form=PlayerForm(*first._replace(name="Dani")))
    yield "player-merged"
