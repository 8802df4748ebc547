from companion.core.language import listed
from tests.games.straws.rules import OutOfRange, OutOfTurn, winners


def prompt(state, names):
    if state.heap:
        return f"{names[state.seat]} to take"
    return f"Won by {listed([names[seat] for seat in winners(state)])}"


def move(made, names):
    return f"{names[made.seat]} takes {made.args[0]}" if made.seat else f"The heap is {made.args[0]}"


def titles():
    return {}


def outcome(position, names):
    return [f"{move(position.move, names)}."]


def refusal(reason, names):
    if isinstance(reason, OutOfTurn):
        return f"It is {names[reason.whose_turn]} who takes."
    if isinstance(reason, OutOfRange):
        return f"The number is 1 to {reason.most}."
    return "The heap is gone."


def picture(state, names):
    return [f"Straws: {state.heap}"]


def house_rule(name):
    return {
        "heap": ("Heap", "How many straws there are at the start."),
        "last": ("Last straw", "Whether taking it wins or loses."),
    }[name]


def house_value(name, value):
    return str(value)
