"""`boomtable doctor`: a line for each part of the machine, with the fix for what is wrong."""

import argparse

from companion.cli.output import say
from companion.machine.folders import stored_data_folder
from companion.machine.health import Finding, Level, check_machine


def run(args: argparse.Namespace) -> int:
    findings = check_machine(stored_data_folder(args.data), choice=args.panel)
    say(*report_lines(findings))
    return int(any(finding.level is Level.FAILURE for finding in findings))


def report_lines(findings: list[Finding]) -> list[str]:
    subjects = max(len(finding.subject) for finding in findings)
    levels = max(len(finding.level.word) for finding in findings)
    return [
        f"{subject:{subjects}}  {level.word:{levels}}  {seen} {fix}".rstrip()
        for subject, level, seen, fix in findings
    ]
