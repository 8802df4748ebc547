"""The manual's links lead somewhere, and the examples in docstrings run."""

import doctest
import re
from importlib import import_module
from pathlib import Path

import pytest

import tests.slow.screen.window  # noqa: F401  (a screen's module needs a window)

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
WITH_EXAMPLES = [
    ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")
    for package in ("companion", "hardware")
    for path in sorted((ROOT / package).rglob("*.py"))
    if ">>> " in path.read_text("utf-8")
]


def prose(page):
    return re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)


def links(page):
    """Each link or image within the project, as a file and an anchor."""
    for target in re.findall(r'(?:\]\(|<img src=")(?!https?:)([^)"]+)', prose(page)):
        path, _hash, anchor = target.partition("#")
        yield (page.parent / path).resolve() if path else page, anchor


def anchors(page):
    headings = re.findall(r"^#+ (.*)$", prose(page), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_and_image_resolves(page):
    for path, anchor in links(page):
        assert path.exists(), path
        assert not anchor or anchor in anchors(path), f"{path}#{anchor}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_file_that_a_page_names_is_there(page):
    named = re.findall(r"`((?:companion|hardware|kv|tests|deploy|docs)/[\w./-]*)`", prose(page))
    examples = re.compile(r"foo|GAME|-N/")
    assert [name for name in named if not (ROOT / name).exists() and not examples.search(name)] == []


def test_the_readme_leads_to_every_page_and_the_pages_show_every_image():
    assert set(PAGES[1:]) - {path for path, _anchor in links(PAGES[0])} == set()
    shown = {path for page in PAGES for path, _anchor in links(page)}
    assert set((ROOT / "docs" / "images").iterdir()) - shown == set()


@pytest.mark.parametrize("module", WITH_EXAMPLES)
def test_the_examples_in_docstrings_run(module):
    failed, attempted = doctest.testmod(import_module(module))
    assert (failed, attempted > 0) == (0, True)
