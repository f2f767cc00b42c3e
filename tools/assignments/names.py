"""Reads which names some code imports, sets and uses, without running it."""

import ast

from tasks import statements

Lines = dict[str, str]  # For each name, the code that provides it.


def single_imports(source: str) -> Lines:
    """For each name that some code imports, a line that imports it alone.

    `from links import Node, TOTAL` gives "from links import Node" and "from links import TOTAL".
    """
    lines = {}
    for statement in statements(source):
        if isinstance(statement, ast.Import | ast.ImportFrom):
            start = f"from {statement.module} import" if isinstance(statement, ast.ImportFrom) else "import"
            for alias in statement.names:
                package = alias.name.partition(".")[0]  # `import os.path` gives the name `os`
                lines[alias.asname or package] = f"{start} {ast.unparse(alias)}"
    return lines


def constants(source: str) -> Lines:
    """The lines such as `MOVES = {...}`, which set a name in capitals."""
    lines = {}
    for statement in statements(source):
        match statement:
            case ast.Assign([ast.Name(name)]) if name.isupper():
                lines[name] = ast.unparse(statement)
    return lines


def names_in(*trees: ast.AST) -> set[str]:
    """Every variable, function and class that these pieces of code mention."""
    return {node.id for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Name)}


def names_set(statement: ast.stmt) -> set[str]:
    """The names that a statement defines or stores to."""
    match statement:
        case ast.FunctionDef(name) | ast.ClassDef(name):
            return {name}
        case ast.Assign(targets):
            return names_in(*targets)
        case ast.AnnAssign(target) | ast.AugAssign(target):
            return names_in(target)
    return set()
