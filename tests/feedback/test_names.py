import pytest

from companion.feedback.announcer import name_clip


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("Thảo", "Thao."),
        ("Nguye\u0302\u0303n", "Nguyen."),
        ("İpek Erdoğan", "Ipek Erdogan."),
        ("Conceição", "Conceição."),
        ("Otto II", "Otto 2."),
        ("Otto Ⅳ", "Otto 4."),
        ("otto iii", "otto 3."),
        ("Malcolm X", "Malcolm X."),
        ("Li Xi", "Li Xi."),
        ("ANA VIVI", "ANA VIVI."),
        ("--help", "help."),
        ("Ana ❤\ufe0f", "Ana."),
        ("🦉", ""),
    ],
)
def test_a_name_is_spoken_near_enough(name, said):
    assert name_clip(name) == said
