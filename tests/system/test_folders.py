from pathlib import Path

from companion.system.service import data_folder, stored_data_folder


def test_the_flag_always_wins(pi):
    pi.install_service()
    assert data_folder("games") == stored_data_folder("games", pi.root) == Path("games")


def test_over_ssh_the_services_data_is_found(pi):
    data = pi.install_service()
    assert stored_data_folder(None, pi.root) == data


def test_data_left_by_an_uninstall_is_not_taken_for_the_users(pi):
    pi.write("var/lib/boomtable/panel.toml")
    assert stored_data_folder(None, pi.root) == data_folder(None)
    assert data_folder(None).name == "boomtable"
