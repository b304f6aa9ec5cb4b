"""Imports point one way: pages, then ui, then figures, then the core."""

import ast
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
FORBIDDEN = {
    "ui": ("pages", "app"),
    "figures": ("pages", "app", "linreg.ui", "streamlit"),
    "core": ("pages", "app", "linreg.ui", "linreg.figures", "streamlit", "plotly"),
}
MODULES = [path for path in sorted((ROOT / "linreg").rglob("*.py")) if path.name != "cli.py"]


def imported(path):
    for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            yield from (f"{node.module}.{alias.name}" for alias in node.names)


@pytest.mark.parametrize("layer", FORBIDDEN)
def test_no_layer_imports_one_above_it(layer):
    def layer_of(path):
        folder = path.relative_to(ROOT / "linreg").parts[0]
        return folder if folder in FORBIDDEN else "core"

    paths = [path for path in MODULES if layer_of(path) == layer]
    above = tuple(f"{name}." for name in FORBIDDEN[layer])
    assert paths
    assert [
        (path.name, name) for path in paths for name in imported(path) if f"{name}.".startswith(above)
    ] == []
