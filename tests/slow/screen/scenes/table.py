"""What any board has round it."""

from companion.core.language import _
from companion.engine.commands import GO_ON, Ask, Plan, StartLesson


def card_and_top_bar(ui):
    ui.change(turn_clock=30)
    ui.start("race", 4)
    ui.send(Plan(hints=True))
    yield "set-up"
    ui.play("1 funds", "1 fire 2", "2 funds")
    ui.undo()
    ui.press(2, 2)
    yield "stop"
    ui.app.shell.alerts = {_("Not saved"): "…"}
    ui.tap("hint")
    yield "hint"
    ui.phone(3).do(Ask, "history")
    yield "question"
    ui.go("menu")
    yield "question-in-the-menu"


def waiting(ui):
    ui.start("gobomb", 6, clock=8)
    yield "wait"
    ui.choose(GO_ON)
    ui.wait(3)
    yield "clock"
    ui.send(StartLesson("race"))
    yield "lesson"
