from string import Formatter

import pytest

from companion.core.language import _, ngettext, speak
from tests.tools.catalogues import TRANSLATED, catalogue_path, compiled, read, template


def forms(text):
    return (text,) if isinstance(text, str) else tuple(text)


def fields(text):
    return {field for _text, field, _format, _conversion in Formatter().parse(text) if field is not None}


@pytest.mark.parametrize("language", TRANSLATED)
def test_every_sentence_is_translated_and_none_is_left_over(language):
    done = {
        (message.context, message.id)
        for message in read(language)
        if message.id and all(forms(message.string)) and not message.fuzzy
    }
    assert done == {(message.context, message.id) for message in template() if message.id}


@pytest.mark.parametrize("language", TRANSLATED)
def test_a_translation_keeps_the_fields(language):
    for message in filter(lambda message: message.id, read(language)):
        wanted = [fields(text) for text in forms(message.id)]
        given = [fields(text) for text in forms(message.string)]
        assert given[-1] == wanted[-1], message.id
        assert given[0] <= wanted[0] | wanted[-1], message.id


@pytest.mark.parametrize("language", TRANSLATED)
def test_the_compiled_catalogue_is_current(language):
    assert catalogue_path(language).with_suffix(".mo").read_bytes() == compiled(read(language)), (
        "make translations"
    )


def test_the_language_switches_with_its_plurals():
    try:
        speak("pt_BR")
        assert _("Undo") == "Desfazer"
        assert [ngettext("{count} game", "{count} games", count) for count in (0, 1, 2)] == [
            "{count} partidas",
            "{count} partida",
            "{count} partidas",
        ]
    finally:
        speak("en")
    assert _("Undo") == "Undo"
