import re
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hardware.panel import Cause, PanelError, Problem
from hardware.wiring import DEFAULT_TEXT, create_default, parse_wiring, read_wiring
from tests.hardware.mock_pins import WIRING
from tests.hardware.pico import PINS

DOCS = Path(__file__).parents[2] / "docs"
PICO_POSITIONS = [1, 2, 4, 5, 6, 7, 9, 10, 11, 12, 14, 15, 16, 17, 19, 20]  # of GP0 to GP15


def problem_with(data):
    with pytest.raises(PanelError) as caught:
        read_wiring(data)
    return caught.value.problem


@pytest.mark.parametrize(
    ("text", "problem"),
    [
        ("[buttons]\npins = [5, 5]", (Cause.PIN_TWICE, "buttons.pins", "GPIO5")),
        ("[lights]\n[buzzer]\npin = 17", (Cause.PIN_TWICE, "buzzer.pin", "GPIO17")),
        ("[lights]\npins = [29]", (Cause.NO_SUCH_PIN, "lights.pins", "GPIO29")),
        ("[buzzer]\npin = -1", (Cause.NO_SUCH_PIN, "buzzer.pin", "GPIO-1")),
        ("[buzzer]\npin = true", (Cause.BAD_VALUE, "buzzer.pin", "18")),
        ("[buzzer]\npin = 0x" + "f" * 20, (Cause.BAD_VALUE, "buzzer.pin", "18")),
        ("[buttons]\npins = 5", (Cause.BAD_VALUE, "buttons.pins", "[5, 6, 13, 19, 26, 16]")),
        ("[buttons]\npins = [1,2,3,4,5,6,7]", (Cause.BAD_VALUE, "buttons.pins", "[5, 6, 13, 19, 26, 16]")),
        ("[lights]\nactive = 1", (Cause.BAD_VALUE, "lights.active", '"high" / "low"')),
        ("[buzzer]\nkind = 'loud'", (Cause.BAD_VALUE, "buzzer.kind", '"passive" / "active" / "none"')),
        ("buttons = [5]", (Cause.BAD_VALUE, "buttons", "[buttons]")),
        ("[button]", (Cause.UNKNOWN_KEY, "button", "buttons")),
        ("[lights]\npin = 4", (Cause.UNKNOWN_KEY, "lights.pin", "lights.pins")),
        ("[lights]\nxyz = 4", (Cause.UNKNOWN_KEY, "lights.xyz", "")),
    ],
)
def test_a_wrong_file_names_the_key_and_the_cause(tmp_path, text, problem):
    (tmp_path / "panel.toml").write_text(text)
    assert problem_with(tmp_path) == Problem(*problem)


def test_broken_toml_names_its_line(tmp_path):
    (tmp_path / "panel.toml").write_text("[buzzer]\nkind = passive\n")
    problem = problem_with(tmp_path)
    assert (problem.cause, "line 2" in problem.detail) == (Cause.NOT_TOML, True)


@pytest.mark.parametrize("content", [b"\0\xff" * 9, b"#" * 70_000, b"a = " + b"[" * 9000], ids=len)
def test_what_is_not_a_wiring_file_is_refused(tmp_path, content):
    (tmp_path / "panel.toml").write_bytes(content)
    assert problem_with(tmp_path).cause is Cause.NOT_TOML


def test_a_folder_in_the_files_place_is_unreadable(tmp_path):
    (tmp_path / "panel.toml").mkdir()
    assert problem_with(tmp_path).cause is Cause.UNREADABLE


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_the_file_may_be_saved_by_any_editor(tmp_path, encoding):
    (tmp_path / "panel.toml").write_text("# botões\n" + DEFAULT_TEXT, encoding=encoding, newline="\r\n")
    assert read_wiring(tmp_path) == WIRING


def test_the_default_file_is_the_default_wiring_and_never_replaces_ones_own(tmp_path):
    path = create_default(tmp_path / "new")
    assert read_wiring(path.parent) == read_wiring(tmp_path) == WIRING
    path.write_text("[buttons]\npins = [4]")
    wiring = read_wiring(create_default(path.parent).parent)
    assert (wiring.buttons.pins, wiring.lights.pins, wiring.buzzer.pins) == ((4,), (), ())


@settings(max_examples=100, deadline=None, derandomize=True, database=None)
@given(
    st.integers(0, 15), st.sampled_from(["[]", "[[1]]", "{}", "1.5", "''", "[4, 'x']", "2020-01-01", "[4]"])
)
def test_any_value_in_any_place_is_taken_or_refused_in_good_order(index, value):
    values = list(re.finditer(r"(?m)^\w+ = (.*)", DEFAULT_TEXT))
    start, end = values[index % len(values)].span(1)
    with suppress(PanelError):
        wiring = parse_wiring(DEFAULT_TEXT[:start] + value + DEFAULT_TEXT[end:])
        assert {wiring.buttons.pins, wiring.lights.pins} & {(), (4,)}


def expected_pins(pins):
    """{part: (the Pi's GPIO, its place on the header, the Pico's GP, its place on the board)}"""
    parts = [*(f"{kind} {n}" for kind in ("Button", "Light") for n in range(1, 7)), "Buzzer"]
    pi = [*WIRING.buttons.pins, *WIRING.lights.pins, *WIRING.buzzer.pins]
    pico = [*PINS.BUTTON_PINS, *PINS.LIGHT_PINS, PINS.BUZZER_PIN]
    return {
        part: (f"GPIO{gpio}", str(pins.pin(gpio).info.number), f"GP{gp}", str(PICO_POSITIONS[gp]))
        for part, gpio, gp in zip(parts, pi, pico, strict=True)
    }


def test_the_manuals_pin_table_is_the_codes(pins):
    row = r"(?m)^\| (Button \d|Light \d|Buzzer) \| (GPIO\d+) \| (\d+) \| (GP\d+) \| (\d+) \|$"
    table = re.findall(row, (DOCS / "build" / "button-box.md").read_text(encoding="utf-8"))
    assert {part: tuple(cells) for part, *cells in table} == expected_pins(pins)


@pytest.mark.parametrize(("board", "column"), [("pi", 0), ("pico", 2)])
def test_the_diagrams_show_the_codes_pins_in_order(pins, board, column):
    drawing = (DOCS / "images" / f"wiring-{board}.svg").read_text(encoding="utf-8")
    expected = [row[column : column + 2] for row in expected_pins(pins).values()]
    assert re.findall(r">(GP(?:IO)?\d+) · pin (\d+)<", drawing) == expected
