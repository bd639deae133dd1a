import ast

import pytest

from benchmarks.harness import ROOT

FORBIDDEN = {
    "war/game": ("war.analysis", "war.ui", "war.cli", "war.commands", "streamlit", "pandas"),
    "war/analysis": ("war.ui", "war.cli", "war.commands", "streamlit"),
    "war/ui": ("war.cli", "pages"),
}


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_imports_point_one_way(layer):
    imported = set()
    for path in (ROOT / layer).glob("*.py"):
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
                imported |= {prefix + alias.name for alias in node.names}
    assert imported
    assert not [name for name in imported if name.startswith(FORBIDDEN[layer])]


def test_the_kernel_imports_none_of_the_project_so_that_its_cache_cannot_go_stale():
    assert "from war" not in (ROOT / "war/game/fast/kernel.py").read_text(encoding="utf-8")
