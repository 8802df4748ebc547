"""Runs a command in a new user namespace where every id is itself. `unshare` would need subordinate ids."""

import ctypes
import os
import sys
from pathlib import Path

CLONE_NEWUSER = 0x10000000

if __name__ == "__main__":
    wait, go = os.pipe()
    if mapper := os.fork():
        if ctypes.CDLL(None).unshare(CLONE_NEWUSER):
            sys.exit("This kernel allows no user namespace.")
        os.write(go, b"!")
        os.waitpid(mapper, 0)
        os.execvp(sys.argv[1], sys.argv[1:])
    os.close(go)
    if os.read(wait, 1):
        for name in ("uid_map", "gid_map"):
            Path(f"/proc/{os.getppid()}/{name}").write_text("0 0 65536")
