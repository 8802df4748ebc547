from contextlib import closing
from string import Formatter

import pytest

from companion.core.language import _, ngettext, speak
from companion.games import GAMES
from companion.storage.folder import FolderStore
from companion.storage.model import Changes
from tests.cli.terminal import boomtable
from tests.tools.catalogues import TRANSLATED, catalogue_path, compiled, marked, read, template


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


def test_a_sentence_is_found_inside_another_mark_or_an_f_string():
    source = """_((N_("fine"), N_("note"))[level]); f"{_('out')}"; ngettext("card", "cards", count)"""
    assert [text for _context, text in marked(source)] == ["fine", "note", "out", ("card", "cards")]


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


def test_commands_speak_the_language_that_is_set_and_their_data_does_not_change(tmp_path):
    def printed(*argv):
        speak("en")
        try:
            return boomtable(*argv, "--data", tmp_path).out
        finally:
            speak("en")

    boomtable("import", "-", "--data", tmp_path, typed="game: race\nplayers: Ana, Player 2\n1 funds\n")
    data = [("export",), ("history", "--json"), ("history", "--csv")]
    in_english = [printed(*command) for command in data]
    with closing(FolderStore(tmp_path, GAMES)) as store:
        store.commit(Changes(settings={"language": "pt_BR"}))
    assert [printed(*command) for command in data] == in_english
    assert "Ana e Jogador 2 | 1 jogada" in printed("history")
    assert "Partidas salvas  ok" in printed("doctor")
