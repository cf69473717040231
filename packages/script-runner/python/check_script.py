"""Fails if `python ENTRY` is sure to fail before it has done anything. Usage: python check_script.py ENTRY

It compiles the entry, and looks for the modules that it imports unconditionally, through its own files too.
None of them runs.
"""

import ast
import importlib.util
import os
import sys


class Unpredictable(Exception):
    """The script runs code from here on, which may install a module or change the search path."""


def parse(path):
    # From bytes, so that Python itself deals with a byte-order mark or a coding line.
    with open(path, "rb") as file:
        source = file.read()
    compile(source, path, "exec")
    return ast.parse(source, path)


def runs_code(node):
    if isinstance(node, (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)):
        return False
    if isinstance(node, ast.Call) or (isinstance(node, ast.Name) and node.id == "sys"):
        return True
    return any(runs_code(child) for child in ast.iter_child_nodes(node))


def imported_by(statement):
    if isinstance(statement, ast.Import):
        return [alias.name for alias in statement.names]
    if isinstance(statement, ast.ImportFrom) and statement.level == 0:
        return [statement.module]
    return []


def check(path, folder, seen):
    for statement in parse(path).body:
        if runs_code(statement):
            raise Unpredictable
        # Only the first part of a name: finding a submodule would run its package.
        for name in [module.partition(".")[0] for module in imported_by(statement)]:
            if name in seen or name in sys.modules:
                continue
            seen.add(name)
            spec = importlib.util.find_spec(name)
            if spec is None:
                sys.exit(f"{path}:{statement.lineno}: No module named '{name}'")
            origin = spec.origin or ""
            if origin.startswith(folder + os.sep) and origin.endswith(".py"):
                check(origin, folder, seen)


def main():
    entry = sys.argv[1]
    sys.tracebacklimit = 0
    sys.path[0] = os.path.dirname(entry)
    try:
        check(entry, sys.path[0], set())
    except Unpredictable:
        pass
    except SyntaxError as error:
        # A traceback would import modules, which the script's folder could now supply.
        sys.exit(f'  File "{error.filename}", line {error.lineno}\n{type(error).__name__}: {error.msg}')


main()
