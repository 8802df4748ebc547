"""Brings each language's catalogue up to date with the source, and compiles it: `make translations`."""

import ast
import io
import re
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

from companion.core.language import DOMAIN, LANGUAGES

ROOT = Path(__file__).parents[2]
TRANSLATED = [language for language in LANGUAGES if language != "en"]


def catalogue_path(language):
    return ROOT / "companion/locale" / language / "LC_MESSAGES" / f"{DOMAIN}.po"


def template():
    """Every sentence in the source and the layouts."""
    found = Catalog(project="Boomtable")
    for path in sorted([*ROOT.glob("companion/**/*.py"), *ROOT.glob("kv/*/*.kv")]):
        source = path.read_text("utf-8")
        if path.suffix == ".kv":
            # A layout's values are Python, each on one line.
            source = "\n".join(re.findall(r"^ +\w+: *(.*(?:_|gettext)\(.*)", source, re.MULTILINE))
        for context, text in marked(source):
            message = found.add(text, locations=[(path.relative_to(ROOT).as_posix(), None)], context=context)
            message.flags.discard("python-format")
    return found


def marked(source):
    """Each (context, text or pair of texts). Babel's own reader misses a mark that is inside another."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        match getattr(call.func, "id", None), [getattr(argument, "value", None) for argument in call.args]:
            case "_" | "N_", [str(text)]:
                yield None, text
            case "ngettext", [str(one), str(many), _]:
                yield None, (one, many)
            case "pgettext", [str(context), str(text)]:
                yield context, text


def read(language):
    with catalogue_path(language).open("rb") as file:
        return read_po(file, locale=language)


def compiled(catalogue):
    data = io.BytesIO()
    write_mo(data, catalogue)
    return data.getvalue()


def main():
    for language in TRANSLATED:
        catalogue, path = read(language), catalogue_path(language)
        catalogue.update(template(), no_fuzzy_matching=True, update_creation_date=False)
        with path.open("wb") as file:
            write_po(file, catalogue, width=110, include_lineno=False, ignore_obsolete=True)
        path.with_suffix(".mo").write_bytes(compiled(read(language)))


if __name__ == "__main__":
    main()
