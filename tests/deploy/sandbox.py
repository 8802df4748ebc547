"""Runs the installer's shell against a folder that stands for the machine, with its tools replaced."""

import os
import subprocess
from pathlib import Path

from tests.system.fake_pi import FakePi

DEPLOY = Path(__file__).parents[2] / "deploy"
# Every tool that could change the real machine only writes down that it was called.
HARMLESS = "apt-get chgrp groupadd nmcli sync systemctl systemd-tmpfiles udevadm useradd usermod"


class Sandbox(FakePi):
    def __init__(self, folder):
        super().__init__(folder / "machine")
        self.tools = folder / "tools"
        self.tools.mkdir()
        for name in ("opt/boomtable", "run", "usr/local/bin"):
            (self.root / name).mkdir(parents=True)
        self.write("etc/os-release", "VERSION_CODENAME=trixie")
        for name in HARMLESS.split():
            self.tool(name, "")
        self.tool("dpkg", "echo arm64")
        self.tool("df", "echo Avail; echo 9000")
        self.tool("id", "echo 0")

    def tool(self, name, script):
        (self.tools / name).write_text(f'#!/bin/bash\necho {name} "$@" >>{self.tools}/calls\n{script}\n')
        (self.tools / name).chmod(0o755)

    def calls(self):
        return (self.tools / "calls").read_text().splitlines()

    def files(self):
        return {path: path.read_bytes() for path in self.root.rglob("*") if path.is_file()}

    def install(self, *options):
        return self._run(DEPLOY / "install.sh", *options)

    def shell(self, script):
        """Run `script` with the installer's functions at hand."""
        names = ("common", "release", "service", "boot", "hotspot")
        libraries = "".join(f"source {DEPLOY}/lib/{name}.sh\n" for name in names)
        return self._run("bash", "-euo", "pipefail", "-c", libraries + script)

    def _run(self, *command):
        environment = {"PATH": f"{self.tools}:{os.environ['PATH']}", "BOOMTABLE_ROOT": str(self.root)}
        return subprocess.run(command, env=environment, capture_output=True, text=True, timeout=60)
