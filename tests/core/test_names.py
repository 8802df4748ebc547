import pytest

from companion.core.names import BadName, clean_name, excerpt, name_key, printable
from companion.core.setup import Setup

AWKWARD_NAMES = [
    "[b]Bo[/b]",
    "&bl;",
    'O\'Neil "Red"',
    "#1",
    "player: Ana",
    "%s",
    "{0}",
    "=1+1",
    "a, b; c",
    "7",
    "Zoë",
    "Zoe\u0308",
    "👩‍👩‍👧‍👦 🇧🇷",
    "李小龙",
    "نیک\u200cپی",
    "x" * 24,
    "e\u0301" * 24,
]


@pytest.mark.parametrize("name", AWKWARD_NAMES)
def test_any_text_is_a_name(name):
    assert clean_name(name) == printable(name) == name


def test_spaces_are_made_single():
    assert clean_name("\u00a0Ana\t \u202fMaria  ") == "Ana Maria"


@pytest.mark.parametrize("name", ["", " \t", "\u200b\u200d"])
def test_a_name_must_show(name):
    with pytest.raises(BadName, match="empty"):
        clean_name(name)


@pytest.mark.parametrize("length", [25, 100_000])
def test_a_name_is_short(length):
    with pytest.raises(BadName, match="at most 24"):
        clean_name("x" * length)


@pytest.mark.parametrize("control", "\0\n\r\x0b\x1b\x1f\x7f\x85\x9b\u2028\u2029\u202e\udc80", ids=ascii)
def test_control_characters_are_refused_in_names_and_defused_in_output(control):
    with pytest.raises(BadName, match="control"):
        clean_name(f"Bo{control}")
    assert printable(f"Bo{control}").isprintable()


@pytest.mark.parametrize(
    "names",
    [
        ("İpek", "ipek", "IPEK", "I\u0307pek"),
        ("Işık", "IŞIK", "ışık"),  # noqa: RUF001
        ("Strauß", "STRAUSS", "STRAUẞ"),
        ("Zoë", "ZOE\u0308"),
        ("Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"),
        ("O'Neil", "O’Neil", "O`Neil", "O\u02bbNeil", "O\xb4Neil"),
        ("Ana-Bo", "Ana–Bo", "Ana\u2011Bo", "Ana−Bo"),
        ("Ana ❤", "Ana\xa0❤\ufe0f", "\u200eA\xadna ❤ \u200b"),
    ],
)
def test_these_names_are_one_person(names):
    assert len(set(map(name_key, names))) == 1


def test_names_that_only_sound_alike_are_different_people():
    names = ["José", "Jose", "李", "丽", "Li", "🦉", "🦊", ":owl:", "Żaneta", "Zaneta"]
    assert len(set(map(name_key, names))) == len(names)


def test_a_quote_is_kept_short():
    assert excerpt("x" * 1000) == "x" * 40 + "…"


def test_a_colour_names_a_player_only_if_it_is_nobody_elses():
    setup = Setup(
        "race", ("Player 1", "blue", "Player 3", "Player 4", "Player 5"), {}, colours=(0, 1, 2, 3, 3)
    )
    assert list(setup.names.values()) == ["Player 1", "blue", "Green", "Player 4", "Player 5"]
