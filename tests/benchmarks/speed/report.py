"""Rows of the Markdown table that the benchmarks print."""

import statistics
from typing import NamedTuple

HEADING = "| Measure | Boomtable | Against | Result | Target | | Tuned |\n|---|--:|--:|--:|--:|---|--:|"


class Row(NamedTuple):
    """`met` is None where there is no target. `tuned` is the ratio to the baseline with our own settings."""

    measure: str
    figure: str
    against: str = ""
    result: str = ""
    target: str = ""
    met: bool | None = None
    tuned: str = ""

    def __str__(self):
        verdict = {True: "met", False: "**MISSED**", None: ""}[self.met]
        return f"| {' | '.join([*self[:-2], verdict, self.tuned])} |"


def p95(samples):
    return statistics.quantiles(samples, n=20, method="inclusive")[-1]


def milliseconds(seconds):
    value = seconds * 1000
    return f"{value:.{2 if abs(value) < 1 else 1 if abs(value) < 100 else 0}f} ms"


def megabytes(value):
    return f"{value:.1f} MB"


def ratio_row(measure, figure, against, target, spell=milliseconds, tuned=None):
    ratio, second = figure / against, f"{figure / tuned:.2f}×" if tuned else ""
    return Row(
        measure, spell(figure), spell(against), f"{ratio:.2f}×", f"≤ {target:g}×", ratio <= target, second
    )


def p95_row(measure, samples, against, target, tuned=None):
    return ratio_row(
        f"{measure}, p95 of {len(samples)}", p95(samples), p95(against), target, tuned=tuned and p95(tuned)
    )
