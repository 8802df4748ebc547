from companion.bots import STRONG
from companion.core.language import _
from companion.engine.lobby.plan import Plan, remembered_rules
from companion.engine.lobby.seating import Seating
from companion.store.players import add_player, saved_players
from companion.ui.screens.lobby.player import PlayerForm
from companion.ui.widgets.sheet import Choice


def _plan(ui, key):
    game = ui.engine.games[key]
    return Plan(game, remembered_rules(ui.engine.store, game))


def home(ui):
    yield "home"
    ui.start("race", 2)
    ui.start("gobomb", 6, ["2 play copy"])
    ui.table.put_aside()
    yield "home-continue"
    ui.app.alerts = {_("Not saved"): "…"}
    ui.app.question(_("Before you play"), _("There is no move to undo."), Choice(_("OK")))
    yield "question"


def seating(ui):
    ui.go("seating", plan=_plan(ui, "race"))
    yield "seating-empty"
    ui.go("players")
    yield "players-none"
    for look, name in enumerate(ui.names):
        add_player(ui.engine.store, name, look, look)
    plan = _plan(ui, "race")
    seats = Seating(plan, ui.app.settings.button_order)
    for place, player in enumerate(saved_players(ui.engine.store)[:2], 1):
        seats.seat_player(place, player)
    seats.join(3)
    seats.join(5, STRONG)
    ui.go("seating", plan=plan)
    yield "seating-full"
    ui.go("players", seating=seats, place=3)
    yield "players-choosing"
    ui.go("player", form=PlayerForm(*saved_players(ui.engine.store)[0]))
    yield "player"
