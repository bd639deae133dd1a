"""A module's folder says what it may import, and which of them know Streamlit."""

import ast
import inspect
import re
from graphlib import TopologicalSorter

import pytest
import streamlit

from benchmarks.harness import ROOT

LAYERS = (
    "war.version",
    "war.game",
    "war.deals",
    "war.runs",
    "war.analysis",
    "war.ui",
    "war.commands",
    "war.lan",
    "war.launcher",
    "war.host",
    "pages",
    "app",
)
ENTRANCES = {"war", "war.cli", "war.__main__"}
PAGES = ("explore", "replay", "compare", "odds", "published")
LIBRARIES = {
    "streamlit": ("war.host", "app"),
    "starlette": ("war.host", "app"),
    "htpy": ("war.ui", "pages"),
    "plotly": ("war.ui", "war.host", "pages", "app"),
}
PRIVATE_IN_THE_BROWSER = re.compile(
    r"_stcore/(?!health)|data-testid|data-emotion|stCommVersion|/~/\+|\bst-key-|\bst[A-Z]|#root\b"
)


def module_name(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


FILES = [ROOT / "app.py", *ROOT.glob("pages/*.py"), *ROOT.glob("war/**/*.py")]
TREES = {module_name(path): ast.parse(path.read_text(encoding="utf-8")) for path in FILES}


def imported_by(tree):
    """Every module named by an import, at the top or inside a function."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            assert node.level == 0, f"Line {node.lineno} has a relative import"
            names = (f"{node.module}.{alias.name}" for alias in node.names)
            yield from (name if name in TREES else node.module for name in names)


IMPORTS = {name: set(imported_by(tree)) for name, tree in TREES.items()}


def within(module, *folders):
    return any(f"{module}.".startswith(f"{folder}.") for folder in folders)


def importing(folder, *forbidden):
    inside = [name for name in IMPORTS if within(name, folder)]
    assert inside, f"{folder} holds no modules"
    return [(name, other) for name in inside for other in IMPORTS[name] if within(other, *forbidden)]


def test_every_module_has_a_layer():
    assert {name for name in TREES if not within(name, *LAYERS)} == ENTRANCES


@pytest.mark.parametrize("place", range(len(LAYERS)), ids=LAYERS)
def test_imports_point_one_way(place):
    assert importing(LAYERS[place], *LAYERS[place + 1 :], "war.cli") == []


def test_no_modules_import_each_other_in_a_circle():
    ours = {name: found & TREES.keys() for name, found in IMPORTS.items()}
    assert len(list(TopologicalSorter(ours).static_order())) == len(TREES)


@pytest.mark.parametrize("parent", ["war.analysis", "war.ui"])
@pytest.mark.parametrize("page", PAGES)
def test_one_pages_folder_does_not_import_anothers(parent, page):
    """Published reruns what the other pages work out, so its analysis may use theirs."""
    others = [f"{parent}.{other}" for other in PAGES if other != page]
    assert importing(f"{parent}.{page}", *others) == [] or (parent, page) == ("war.analysis", "published")


def test_the_analysis_that_all_pages_share_imports_no_pages_own():
    own = [f"war.analysis.{page}" for page in PAGES]
    assert [pair for pair in importing("war.analysis", *own) if not within(pair[0], *own)] == []


@pytest.mark.parametrize("library", LIBRARIES)
def test_a_library_is_known_only_where_it_is_needed(library):
    users = [name for name, found in IMPORTS.items() if any(within(other, library) for other in found)]
    assert [name for name in users if not within(name, *LIBRARIES[library])] == []


def private_names(tree):
    """What Streamlit publishes is reached by `import streamlit as st`, and only `components` is a module."""
    for node in ast.walk(tree):
        match node:
            case ast.Import(names=names):
                uses = [ast.unparse(alias) for alias in names if within(alias.name, "streamlit")]
                yield from (use for use in uses if use != "streamlit as st")
            case ast.ImportFrom(module=module) if within(module, "streamlit"):
                yield module
            case ast.Attribute(value=ast.Name(id="st"), attr=name) if name != "components":
                if name.startswith("_") or inspect.ismodule(getattr(streamlit, name)):
                    yield f"st.{name}"
            case ast.Constant(value=str(text)) if re.fullmatch(r"streamlit(\.\w+)+", text):
                yield text  # The name of a logger, or of a module to patch.


def test_streamlit_has_one_private_name_in_use():
    used = {name: found for name, tree in TREES.items() if (found := list(private_names(tree)))}
    assert used == {"war.host.startup": ["streamlit"]}  # Its `net_util`, so that no other host is contacted.


def test_one_script_knows_streamlits_client():
    files = [*FILES, *ROOT.glob("war/**/*.js"), *ROOT.glob("war/**/*.css")]
    users = [path.name for path in files if PRIVATE_IN_THE_BROWSER.search(path.read_text("utf-8"))]
    assert users == ["cloud.js"]  # It speaks to Community Cloud's frame.
