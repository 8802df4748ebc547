"""A game's rules reference, as its page of the manual must have it."""

from pathlib import Path

from companion.core.parts.guide import Source, guide_of
from companion.core.setup import defaults

_MARKS = {Source.PRINTED: "", Source.RULING: "**Ruling:** ", Source.RECONSTRUCTED: "**Reconstructed:** "}


def printed_topics(game):
    return guide_of(game).topics(defaults(game.rules.HOUSE_RULES), False)


def rules_section(game):
    lines = []
    for topic in printed_topics(game):
        lines += [
            f"### {topic.title}",
            *(
                f"- {_MARKS[point.source]}{point.title}{': ' * bool(point.title)}{point.text}"
                for point in topic.points
            ),
            "",
        ]
    return "\n".join(lines)


def page(game):
    return (Path(__file__).parents[2] / "docs" / "play" / f"{game.key}.md").read_text(encoding="utf-8")
