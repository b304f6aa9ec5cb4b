"""Imports point one way, between the folders and among the modules."""

import ast
from graphlib import CycleError, TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import pytest

PACKAGE = Path(__file__).parents[1] / "linreg"
# Each may import itself and those before it. Every module or folder at the top must be listed.
ORDER = [
    *("errors", "arrays", "lazy", "stopping", "wording", "labels", "options", "cli"),
    *("reading", "design", "advice", "cost", "descent", "statistics", "explain"),
    *(
        "analysis",
        "examples",
        "figures",
        "lessons",
        "player",
        "keeping",
        "model",
        "searching",
        "ui",
        "__init__",
    ),
]
USERS_OF = {
    "streamlit": {"ui", "cli"},
    "plotly": {"figures", "player", "keeping", "ui"},
    "pages": set(),
    "app": set(),
}


def import_graph(package):
    """Each module, and every module that it imports: relative, type-only and inside functions too."""
    paths = {
        ".".join(path.relative_to(package.parent).with_suffix("").parts): path
        for path in package.rglob("*.py")
    }

    def module(name):
        return next((found for found in (name, f"{name}.__init__") if found in paths), None)

    def imports(name):
        for node in ast.walk(ast.parse(paths[name].read_text(encoding="utf-8"))):
            if isinstance(node, ast.Import):
                yield from (module(alias.name) or alias.name for alias in node.names)
            elif isinstance(node, ast.ImportFrom):
                origin = resolve_name("." * node.level + (node.module or ""), name.rpartition(".")[0])
                yield from (
                    module(f"{origin}.{alias.name}") or module(origin) or origin for alias in node.names
                )

    return {name: set(imports(name)) for name in paths}


def upward(graph):
    def allowed(layer, imported):
        library, *inside = imported.split(".")
        if library == "linreg":
            return ORDER.index(inside[0]) <= ORDER.index(layer)
        return layer in USERS_OF.get(library, ORDER)

    return [
        (name, other) for name in graph for other in graph[name] if not allowed(name.split(".")[1], other)
    ]


def test_no_layer_imports_one_above_it():
    assert upward(import_graph(PACKAGE)) == []


def test_no_modules_import_each_other():
    assert "linreg.model" in list(TopologicalSorter(import_graph(PACKAGE)).static_order())


def test_few_modules_lie_loose():
    assert len(list(PACKAGE.glob("*.py"))) <= 12


def test_the_checks_see_relative_and_type_only_imports(tmp_path):
    files = {
        "cost/a.py": "from ..design import b",
        "design/b.py": "if TYPE_CHECKING:\n    from ..cost.a import A",
    }
    for name, source in files.items():
        (tmp_path / "linreg" / name).parent.mkdir(parents=True)
        (tmp_path / "linreg" / name).write_text(source)
    graph = import_graph(tmp_path / "linreg")
    assert upward(graph) == [("linreg.design.b", "linreg.cost.a")]
    with pytest.raises(CycleError):
        TopologicalSorter(graph).prepare()
