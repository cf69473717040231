"""Lists the imports that a package cannot satisfy. Usage: python -I -S missing_imports.py PACKAGE ENTRY

It follows the entry through the package's own files, into functions too, and runs none of them. With those flags the
packages of this machine's Python do not count, since another machine will lack them.
"""

import ast
import importlib.util
import json
import sys
from pathlib import Path

ROOT = Path(sys.argv[1])
ENTRY = ROOT / sys.argv[2]
SOURCE_FOLDERS = [ENTRY.parent, ROOT, ROOT / "src"]


def shipped_names():
    """Any file of the plugin's own may be a module, since a script can add its folder to the search path."""
    own = [path for top in ROOT.iterdir() if top.name != ".pinned" for path in [top, *top.glob("**/*")]]
    pinned = [*ROOT.glob(".pinned/venv/lib/*/site-packages/*"), *ROOT.glob(".pinned/venv/Lib/site-packages/*")]
    modules = [path for path in own + pinned if path.suffix in ("", ".py", ".pyc", ".so", ".pyd")]
    return {path.name.partition(".")[0] for path in modules}


def imports_in(node, is_guarded=False):
    """Yields each import statement, and whether it is under a condition or a `try`."""
    if isinstance(node, (ast.Import, ast.ImportFrom)):
        yield node, is_guarded
    condition = ast.dump(node.test) if isinstance(node, ast.If) else None
    if condition and "TYPE_CHECKING" in condition:
        return
    guards = allows_for_failure(node) or (condition is not None and "__main__" not in condition)
    for child in ast.iter_child_nodes(node):
        yield from imports_in(child, is_guarded or guards)


def allows_for_failure(node):
    if isinstance(node, ast.With):
        return any("suppress" in ast.dump(item) for item in node.items)
    # A script's usual `except Exception` only turns the failure into its answer.
    caught = [ast.dump(handler.type) if handler.type else "ImportError" for handler in getattr(node, "handlers", [])]
    return any("ImportError" in names or "ModuleNotFoundError" in names for names in caught)


def modules_of(statement):
    if isinstance(statement, ast.Import):
        return [alias.name.split(".") for alias in statement.names]
    parent = statement.module.split(".") if statement.module else []
    return [[*parent, alias.name] for alias in statement.names]


def own_files(parts, folders):
    paths = [folder.joinpath(*parts[: count + 1]) for folder in folders for count in range(len(parts))]
    return [file for path in paths for file in (Path(f"{path}.py"), path / "__init__.py") if file.is_file()]


def main():
    known = shipped_names() | set(getattr(sys, "stdlib_module_names", ())) | {"__main__"}
    files, missing, runs_pip = [ENTRY], [], False
    for file in files:
        try:
            tree = ast.parse(file.read_bytes())
        except (SyntaxError, ValueError):  # The start reports it.
            continue
        runs_pip |= any(isinstance(node, ast.Constant) and node.value == "pip" for node in ast.walk(tree))
        for statement, is_guarded in imports_in(tree):
            level = getattr(statement, "level", 0)
            for parts in modules_of(statement):
                found = own_files(parts, list(file.parents)[level - 1 : level] if level else SOURCE_FOLDERS)
                files += [path for path in dict.fromkeys(found) if path not in files]
                if not level and parts[0] not in known and importlib.util.find_spec(parts[0]) is None:
                    missing.append((f"{file.relative_to(ROOT).as_posix()}:{statement.lineno}", parts[0], is_guarded))
    print(json.dumps([{"place": place, "name": name, "isGuarded": guarded or runs_pip} for place, name, guarded in missing]))


main()
