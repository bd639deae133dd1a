"""The server and the browser have the same written types, and the pages keep to them."""

import re

import pytest

from tests.pages import SECTIONS, Page
from war.ui import document, protocol
from war.ui.schema import schema

SCRIPT = (document.STATIC / "protocol.js").read_text(encoding="utf-8")


def in_the_browser(name):
    typedef = SCRIPT.partition(f"@typedef {{object}} {name}\n")[2].partition("*/")[0]
    names = re.findall(r"@property \{.*\} \[?(\w+)", typedef)
    return {re.sub("[A-Z]", lambda capital: f"_{capital[0].lower()}", name) for name in names}


@pytest.mark.parametrize("name", ["Request", "Reply", "Marks"])
def test_both_sides_name_the_same_fields(name):
    assert in_the_browser(name) == set(getattr(protocol, name).__annotations__)


def test_the_schema_is_what_the_browser_takes_it_for():
    assert in_the_browser("Schema") == {re.sub("Defaults", "_defaults", name) for name in schema()}
    assert all(in_the_browser("PageSchema") == set(page) for page in schema()["pages"].values())


@pytest.mark.slow
@pytest.mark.parametrize("section", SECTIONS)
def test_a_page_writes_no_attribute_that_has_no_type(section):
    nodes = Page(f"{section}&games=200").soup.find_all()
    written = {
        name[5:].replace("-", "_") for node in nodes for name in node.attrs if name.startswith("data-")
    }
    assert "key" in written
    assert written <= set(protocol.Marks.__annotations__)
