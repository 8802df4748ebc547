"""The virtual Pi's disks, cached in layers, so that a change reruns only the installer."""

import hashlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
CHECKOUT = HERE.parents[1]
CACHE = Path(os.environ.get("APPLIANCE_CACHE", "/var/tmp/boomtable-appliance"))
ARCH = os.environ.get("ARCH") or "amd64"
# Between them, the two cover both releases and both ways to get lgpio.
CODENAME = {"amd64": "trixie", "arm64": "bookworm"}[ARCH]
BASE = CACHE / f"base-{ARCH}"
RELEASED = "9833c33"
INSTALLED_FILES = [
    "README.md",
    "pyproject.toml",
    "requirements*.txt",
    "companion",
    "hardware",
    "kv",
    "deploy",
]


def image(action, disk, *arguments):
    log = CACHE / f"{action}-{ARCH}.log"
    with log.open("w") as output:
        command = [HERE / "image.sh", action, disk, *arguments]
        done = subprocess.run(command, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    assert done.returncode == 0, f"{log} ends:\n{log.read_text()[-2000:]}"
    return log.read_text()


def copy(source, target):
    subprocess.run(["cp", "--sparse=always", "--reflink=auto", source, target], check=True)
    return target


def git(*words):
    return subprocess.run(["git", *words], cwd=CHECKOUT, check=True, capture_output=True).stdout


def working_files():
    names = git("ls-files", "-z", "--cached", "--others", "--exclude-standard", *INSTALLED_FILES)
    return sorted(name for name in names.decode().split("\0") if (CHECKOUT / name).is_file())


def install(disk, commit=None):
    """Run the installer of that commit, or of the working tree, on the disk."""
    with tempfile.TemporaryDirectory() as folder:
        if commit:
            subprocess.run(["tar", "-xC", folder], input=git("archive", commit), check=True)
        else:
            subprocess.run(["cp", "--parents", *working_files(), folder], cwd=CHECKOUT, check=True)
        image("install", disk, folder)


def installed(commit=None):
    """A disk that has been through the installer and never been booted."""
    CACHE.mkdir(parents=True, exist_ok=True)
    if not Path(f"{BASE}.kernel").exists():
        image("base", BASE, ARCH, CODENAME)
    content = b"".join(name.encode() + (CHECKOUT / name).read_bytes() for name in working_files())
    layer = f"{'release' if commit else 'tree'}-{ARCH}"
    disk = CACHE / f"{layer}-{commit or hashlib.sha256(content).hexdigest()[:12]}"
    if not disk.exists():
        for older in CACHE.glob(f"{layer}-*"):
            older.unlink()
        draft = copy(BASE, CACHE / f"draft-{layer}")
        install(draft, commit)
        shutil.move(draft, disk)
    return disk


def new_card():
    """A copy to boot, with the test's own files added."""
    disk = copy(installed(), CACHE / f"card-{ARCH}-new")
    image("rig", disk)
    return disk


def released_card():
    """A copy of the last release to boot, with no voice, and the working tree waiting to be installed."""
    disk = copy(installed(RELEASED), CACHE / f"card-{ARCH}-released")
    image("run", disk, "rm -rf /var/lib/boomtable/voices /usr/bin/espeak-ng")
    image("offer", disk, installed())
    image("rig", disk)
    return disk
