"""Where the data is kept."""

from pathlib import Path

from companion.system.sysfs import ROOT

SERVICE_UNIT = "etc/systemd/system/boomtable.service"
SERVICE_DATA = "var/lib/boomtable"


def data_folder(given: str | None) -> Path:
    """The folder named by `--data`, else the user's own. It is not created here."""
    if given:
        return Path(given).expanduser()
    from platformdirs import user_data_path

    return user_data_path("boomtable", appauthor=False)


def stored_data_folder(given: str | None, root: Path = ROOT) -> Path:
    """Gives `data_folder`, but on an appliance the default is the data of the table on its screen."""
    if not given and service_is_installed(root):
        return root / SERVICE_DATA
    return data_folder(given)


def service_is_installed(root: Path = ROOT) -> bool:
    return (root / SERVICE_UNIT).is_file()
