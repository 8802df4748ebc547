"""Brings each language's catalogue up to date with the source, and compiles it: `make translations`."""

import io
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.extract import DEFAULT_KEYWORDS, extract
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
    for path in sorted([*ROOT.glob("companion/**/*.py"), *ROOT.glob("kv/*.kv")]):
        source = path.read_text("utf-8")
        if path.suffix == ".kv":
            # A layout's values are Python, each on one line.
            source = "\n".join(line.partition(":")[2].strip() for line in source.splitlines())
        for _line, text, _comments, context in extract(
            "python", io.BytesIO(source.encode()), DEFAULT_KEYWORDS
        ):
            message = found.add(text, locations=[(path.relative_to(ROOT).as_posix(), None)], context=context)
            message.flags.discard("python-format")
    return found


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
