"""`--phones`, on the real program."""

import asyncio
import re
import socket
import subprocess
import sys

import aiohttp
import pytest

from tests.cli.terminal import ROOT, boomtable, launch, read_until


async def fund(page, code):
    async with aiohttp.ClientSession() as session, session.ws_connect(f"{page}ws") as phone:
        await phone.send_json({"type": "hello", "code": code})
        view = await phone.receive_json()
        await phone.send_json({"type": "sit", "seat": 1})
        await phone.send_json({"type": "move", "move": "1 funds", "revision": view["revision"]})
        return [(await phone.receive_json())["type"] for _ in range(3)]


def test_the_text_table_prints_its_link_once_the_game_is_there_and_saves_a_phones_move(tmp_path):
    with launch("play", "race", "Ana", "Bo", "--phones", "127.0.0.1:0", "--data", tmp_path) as table:
        line = read_until(table, "phones: ").splitlines()[-1]
        link = re.fullmatch(r"phones: (http://127\.0\.0\.1:\d+/)#(\w{32})", line)
        assert asyncio.run(fund(*link.groups())) == ["seated", "view", "view"]
        table.kill()
    assert boomtable("export", "--data", tmp_path).out.endswith("\n1 funds\n")
    assert "phones:" not in boomtable("play", "--data", tmp_path).out


def test_a_busy_port_is_said_and_play_goes_on(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as other:
        port = other.getsockname()[1]
        flags = ("--phones", f"127.0.0.1:{port}", "--data", tmp_path)
        ran = boomtable("play", "race", "Ana", "Bo", *flags, typed="funds\n")
    assert ran.status == 0
    assert f"another program is using port {port}" in ran.out
    assert boomtable("export", "--data", tmp_path).out.endswith("\n1 funds\n")


@pytest.mark.parametrize("address", ["", "65536", "-1", "host", "host:"])
def test_a_bad_address_is_a_wrong_call(address):
    ran = boomtable("play", f"--phones={address}")
    assert (ran.status, "use a port" in ran.err) == (2, True)


def test_with_phones_off_aiohttp_is_not_imported(tmp_path):
    program = "import sys, companion.cli.main as m; m.main(sys.argv[1:]); sys.exit('aiohttp' in sys.modules)"
    call = [sys.executable, "-c", program, "play", "race", "Ana", "Bo", "--data", tmp_path]
    subprocess.run(call, cwd=ROOT, input=b"funds\n", capture_output=True, check=True)
