"""A game's rules reference, as its page of the manual must have it."""

from pathlib import Path

from companion.parts.guide import Source, guide_of

_MARKS = {Source.PRINTED: "", Source.RULING: "**Ruling:** ", Source.RECONSTRUCTED: "**Reconstructed:** "}


def rules_section(game):
    lines = []
    for topic in guide_of(game).topics():
        lines += [
            f"### {topic.title}",
            *(f"- {_MARKS[point.source]}{point.text}" for point in topic.points),
            "",
        ]
    return "\n".join(lines)


def page(game):
    return (Path(__file__).parents[2] / "docs" / f"{game.key}.md").read_text(encoding="utf-8")
