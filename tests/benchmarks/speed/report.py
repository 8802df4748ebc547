"""Rows of the Markdown table that the benchmarks print."""

import statistics
from typing import NamedTuple

HEADING = "| Measure | Boomtable | Against | Result | Target | |\n|---|--:|--:|--:|--:|---|"


class Row(NamedTuple):
    """One measure. `met` is None where there is no target."""

    measure: str
    figure: str
    against: str = ""
    result: str = ""
    target: str = ""
    met: bool | None = None

    def __str__(self):
        verdict = {True: "met", False: "**MISSED**", None: ""}[self.met]
        return f"| {' | '.join([*self[:-1], verdict])} |"


def p95(samples):
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def milliseconds(seconds):
    value = seconds * 1000
    return f"{value:.{2 if abs(value) < 1 else 1 if abs(value) < 100 else 0}f} ms"


def megabytes(value):
    return f"{value:.1f} MB"


def ratio_row(measure, figure, against, target=None, spell=milliseconds):
    ratio = figure / against
    verdict = (f"≤ {target:g}×", ratio <= target) if target else ()
    return Row(measure, spell(figure), spell(against), f"{ratio:.2f}×", *verdict)


def kivy_rows(measure, figures, stock_target, tuned_target=None, spell=milliseconds):
    """`figures` are Boomtable's, the stock app's and the tuned app's."""
    ours, stock, tuned = figures
    yield ratio_row(f"{measure}, against stock Kivy", ours, stock, stock_target, spell)
    yield ratio_row("and against tuned Kivy", ours, tuned, tuned_target, spell)


def p95_row(measure, samples, against, target):
    return ratio_row(f"{measure}, p95 of {len(samples)}", p95(samples), p95(against), target)
