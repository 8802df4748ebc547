"""Reading what Linux says about the machine. On other systems the files are simply absent."""

from pathlib import Path

ROOT = Path("/")


def read(path: Path) -> str:
    """A kernel attribute's text, or nothing if it cannot be read."""
    try:
        return path.read_text(encoding="utf-8", errors="replace").strip("\0\n ")
    except OSError:
        return ""


def is_raspberry_pi(root: Path = ROOT) -> bool:
    return read(root / "sys/firmware/devicetree/base/model").startswith("Raspberry Pi")
