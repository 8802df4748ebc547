"""A file past a limit is refused in one line, within a Pi's memory."""

import resource
import subprocess

import pytest

from tests.benchmarks.replay import LARGE, REPLAY

GIGABYTE = 1 << 30


def replay(**streams):
    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (GIGABYTE, GIGABYTE))

    return subprocess.run(REPLAY, capture_output=True, preexec_fn=cap, **streams)


@pytest.mark.parametrize(("record", "status"), LARGE.values(), ids=list(LARGE))
def test_a_large_record_is_read_or_refused(record, status):
    ran = replay(input=record)
    assert (ran.returncode, len(ran.stderr.splitlines())) == (status, status)


def test_a_file_larger_than_the_memory_is_refused(tmp_path):
    with (tmp_path / "large").open("w+b") as large:
        large.truncate(3 * GIGABYTE)
        assert replay(stdin=large).stderr == b"-:1: A record is at most 1 MiB.\n"
