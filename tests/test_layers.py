"""A module's folder says what it may import."""

import ast
from graphlib import TopologicalSorter

import pytest

from benchmarks.harness import ROOT

LAYERS = ("war.game", "war.deals", "war.runs", "war.analysis", "war.ui", "pages")
APART = ("compare", "odds", "published", "explore", "replay")


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


FILES = {module_name(path): path for folder in ("war", "pages") for path in (ROOT / folder).rglob("*.py")}


def imported_by(path):
    """Every module named by an import, at the top or inside a function."""
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"{path} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in FILES else node.module for name in names)


IMPORTS = {name: set(imported_by(path)) for name, path in FILES.items()}


def importing(folder, *forbidden):
    inside = {name: found for name, found in IMPORTS.items() if f"{name}.".startswith(f"{folder}.")}
    assert inside, f"{folder} holds no modules"
    starts = tuple(f"{name}." for name in forbidden)
    return [
        (name, other) for name, found in inside.items() for other in found if f"{other}.".startswith(starts)
    ]


@pytest.mark.parametrize("place", range(len(LAYERS)), ids=LAYERS)
def test_imports_point_one_way(place):
    assert importing(LAYERS[place], *LAYERS[place + 1 :], "war.commands", "war.cli", "war.api") == []


@pytest.mark.parametrize("folder", ["war.game", "war.runs", "war.analysis", "war.commands"])
def test_only_the_dashboard_knows_of_the_dashboard(folder):
    assert importing(folder, "streamlit", "htpy", "plotly", "war.ui") == []


@pytest.mark.parametrize(
    "folder", ["war.analysis.compare", "war.analysis.odds", *(f"war.ui.{page}" for page in APART)]
)
def test_one_pages_folder_does_not_import_anothers(folder):
    parent, _, own = folder.rpartition(".")
    assert importing(folder, *(f"{parent}.{other}" for other in APART if other != own)) == []


def test_no_modules_import_each_other_in_a_circle():
    ours = {name: found & FILES.keys() for name, found in IMPORTS.items()}
    assert len(list(TopologicalSorter(ours).static_order())) == len(FILES)
