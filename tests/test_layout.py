import ast
from graphlib import TopologicalSorter
from importlib.util import resolve_name
from pathlib import Path

import backtrack_lessons

PACKAGE = Path(backtrack_lessons.__file__).parent


def imports():
    """For each module, the others that it imports, even inside a function."""
    graph = {}
    for path in PACKAGE.rglob("*.py"):
        parts = path.relative_to(PACKAGE.parent).with_suffix("").parts
        found = graph[".".join(parts)] = set()
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and node.level:
                module = resolve_name("." * node.level + (node.module or ""), ".".join(parts[:-1]))
                found |= {module, *(f"{module}.{alias.name}" for alias in node.names)}
    return {name: found & graph.keys() for name, found in graph.items()}


def test_no_import_runs_in_a_circle():
    order = list(TopologicalSorter(imports()).static_order())  # which raises on a circle
    assert order.index("backtrack_lessons.facts.values") < order.index("backtrack_lessons.reading.trace")


def test_recording_and_reading_know_no_puzzle():
    for name, used in imports().items():
        if name.split(".")[1] in ("recording", "reading", "facts", "pipeline"):
            assert not [module for module in used if "puzzles" in module or "drawing" in module], name
