import pytest

from companion.system.display import (
    Backlight,
    has_display,
    kivy_settings,
    landscape_rotation,
    prepare_display,
)
from tests.system.fake_pi import FakePi


def prepared(pi, **environ):
    return prepare_display(environ, pi.root, "linux"), environ


def providers(pi):
    settings = kivy_settings(prepared(pi)[0])
    return [value for (section, _), value in settings.items() if section == "input"]


@pytest.mark.parametrize(
    ("environ", "platform", "expected"),
    [
        ({}, "linux", False),
        ({"DISPLAY": ""}, "linux", False),
        ({"DISPLAY": ":0"}, "linux", True),
        ({"WAYLAND_DISPLAY": "wayland-0"}, "linux", True),
        ({"SDL_VIDEODRIVER": "offscreen"}, "linux", True),
        ({}, "darwin", True),
        ({}, "win32", True),
    ],
)
def test_what_counts_as_a_display(tmp_path, environ, platform, expected):
    assert has_display(environ, tmp_path, platform) is expected


def test_a_pis_own_screen_counts_once_it_is_connected(pi):
    pi.output("card1-HDMI-A-1", status="disconnected")
    pi.output("card1-Writeback-1")
    assert not has_display({}, pi.root, "linux")
    pi.output("card1-DSI-1")
    assert has_display({}, pi.root, "linux")


def test_a_servers_console_is_used_only_when_asked_for(tmp_path):
    server = FakePi(tmp_path, model="")
    server.output("card0-Virtual-1", "1024x768")
    assert not has_display({}, tmp_path, "linux")
    assert prepared(server, SDL_VIDEODRIVER="KMSDRM")[0].size == (1024, 768)


@pytest.mark.parametrize(("hdmi", "dsi"), [(0, 2), (2, 1)])
def test_the_touch_displays_card_is_found_whatever_its_number(pi, hdmi, dsi):
    pi.output(f"card{hdmi}-HDMI-A-1", "1920x1080")
    pi.output(f"card{dsi}-DSI-2", "720x1280")
    display, environ = prepared(pi)
    assert display.size == (720, 1280)
    assert (environ["SDL_VIDEODRIVER"], environ["SDL_KMSDRM_DEVICE_INDEX"]) == ("kmsdrm", str(dsi))


def test_on_one_card_the_size_is_of_the_output_that_sdl_takes(pi):
    pi.output("card1-DSI-1")
    pi.output("card1-HDMI-A-1", "1920x1080i")
    assert prepared(pi)[0].size == (1920, 1080)
    pi.write("sys/class/drm/card1-DSI-1/connector_id", 9)
    pi.write("sys/class/drm/card1-HDMI-A-1/connector_id", 32)
    assert prepared(pi)[0].size == (800, 480)


@pytest.mark.parametrize("environ", [{"DISPLAY": ":0"}, {"SDL_VIDEODRIVER": "offscreen"}])
def test_a_desktop_or_another_driver_is_left_alone(pi, environ):
    pi.output("card0-DSI-1")
    assert prepared(pi, **environ) == (None, environ)


def test_a_screen_that_is_also_a_mouse_is_read_once(pi):
    pi.output("card0-HDMI-A-1", "1024x600")
    pi.input("event0", "keyboard")
    pi.input("event1", "absolute mouse")
    pi.input("event2", "resistive")
    touch = pi.input("event3", "multitouch")
    assert providers(pi) == [f"mtdev,{touch}"]
    assert kivy_settings(prepared(pi)[0])["graphics", "show_cursor"] == "0"


def test_a_single_touch_screen_is_read_without_mtdev_and_not_mirrored(pi):
    pi.output("card0-HDMI-A-1")
    touch = pi.input("event0", "resistive")
    assert providers(pi) == [f"hidinput,{touch},invert_y=0"]


def test_with_no_touchscreen_a_mouse_has_its_cursor_and_no_red_dots(pi):
    pi.output("card0-HDMI-A-1")
    pi.input("event0", "touchpad")
    assert providers(pi) == ["mouse,disable_multitouch"]
    assert kivy_settings(prepared(pi)[0])["graphics", "show_cursor"] == "1"


@pytest.mark.parametrize(
    ("modes", "asked"),
    [
        ("3840x2160 4096x2160 2560x1440 1920x1080 1600x1200 1280x720", ("1920", "1080", "1")),
        ("4096x2160 1920x1080 1366x768", ("1920", "1080", "1")),
        ("2560x1600 1920x1080 1680x1050", ("1680", "1050", "1")),
        ("1024x600 1920x1080", ("1024", "600", "auto")),
        ("1200x1920", ("1200", "1920", "auto")),
    ],
)
def test_a_large_screen_is_asked_for_1080p_at_most(pi, modes, asked):
    pi.output("card0-HDMI-A-1")
    pi.write("sys/class/drm/card0-HDMI-A-1/modes", modes.replace(" ", "\n"))
    settings = kivy_settings(prepared(pi)[0])
    assert tuple(settings["graphics", key] for key in ("width", "height", "fullscreen")) == asked


def test_a_window_has_only_the_mouse():
    assert kivy_settings(None) == {("input", "mouse"): "mouse,disable_multitouch"}


def test_only_a_portrait_panel_is_turned():
    assert [landscape_rotation(size) for size in [(720, 1280), (800, 480), (720, 720)]] == [90, 0, 0]


@pytest.mark.parametrize(("fraction", "level"), [(1, 31), (0.5, 16), (0.001, 1), (0, 0), (-1, 0), (7, 31)])
def test_a_fraction_becomes_one_of_the_lamps_steps(pi, fraction, level):
    lamp = pi.backlight(31)
    Backlight(pi.root).set(fraction)
    assert int(lamp.read_text()) == level


def test_an_hdmi_screen_has_none(pi):
    assert not Backlight(pi.root).available


def test_a_laptops_backlight_is_left_alone(tmp_path):
    lamp = FakePi(tmp_path, model="").backlight(255)
    Backlight(tmp_path).set(0.1)
    assert int(lamp.read_text()) == 255


def test_a_failed_write_does_not_stop_the_next(pi):
    lamp = pi.backlight(255)
    backlight = Backlight(pi.root)
    lamp.unlink()
    lamp.mkdir()
    backlight.set(0.5)
    lamp.rmdir()
    backlight.set(0.2)
    assert int(lamp.read_text()) == 51
