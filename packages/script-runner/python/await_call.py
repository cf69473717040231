"""Waits for a call, and then becomes `python ENTRY`. Usage: python await_call.py ENTRY

The host writes one byte to stdin to start the script; all that follows is the script's own input.
Until then the package's files are read and the entry is compiled, but none of them runs.
"""

import os
import sys

LOADED_AT_START = set(sys.modules)

import builtins
import contextlib
import functools
import gc
import re
from importlib.machinery import SourceFileLoader

# Standard modules that are slow to load, and whose loading does nothing that a script could notice.
PRELOADABLE = frozenset(
    """argparse asyncio base64 collections concurrent.futures contextlib csv dataclasses datetime decimal difflib
    email.utils enum fractions functools gzip hashlib hmac html html.parser http.client json logging mimetypes
    pathlib re shutil socket sqlite3 ssl statistics string subprocess tarfile tempfile textwrap threading traceback
    typing unicodedata urllib.error urllib.parse urllib.request uuid xml.etree.ElementTree zipfile""".split()
)

compile_once = functools.lru_cache(1)(compile)


def main():
    entry = sys.argv[1]
    folder = os.path.dirname(entry)
    preload(imports_of(entry))
    with contextlib.suppress(Exception):  # The call meets the same error, and reports it.
        compile_once(read_bytes(entry), entry, "exec")
    gc.freeze()  # Spares the collection at exit from walking all that is loaded so far.
    if not os.read(0, 1):
        return
    unload_if_shadowed(folder)
    run_as_main(entry, folder)


def imports_of(entry):
    """The names that the entry, and the modules beside it that it uses, seem to import at their top level."""
    names, paths = set(), [entry]
    for path in paths:
        try:
            source = read_bytes(path).decode(errors="replace")
        except OSError:
            continue
        for parent, listed in re.findall(r"^(?:from +([\w.]+) +)?import +([\w., ]*)", source, re.MULTILINE):
            members = re.findall(r"[\w.]+", listed)
            found = {parent, *(f"{parent}.{member}" for member in members)} if parent else set(members)
            paths += [os.path.join(os.path.dirname(entry), f"{name}.py") for name in found - names]
            names |= found
    return names


def preload(names):
    for name in sorted(names & PRELOADABLE):
        with contextlib.suppress(ImportError):  # The script meets the same error when it gets there.
            __import__(name)


def read_bytes(path):
    with open(path, "rb") as file:
        return file.read()


def unload_if_shadowed(folder):
    """A module beside the entry wins over a standard one, also where another standard module imports it."""
    preloaded = set(sys.modules) - LOADED_AT_START
    own_names = {name.partition(".")[0] for name in os.listdir(folder)}
    if own_names & preloaded:
        for name in preloaded:
            del sys.modules[name]


def run_as_main(entry, folder):
    script = type(sys)("__main__")
    script.__file__ = entry
    script.__cached__ = None
    script.__builtins__ = builtins
    script.__loader__ = SourceFileLoader("__main__", entry)
    sys.modules["__main__"] = script
    sys.path[0] = folder
    del sys.argv[0]
    if hasattr(sys, "orig_argv"):
        del sys.orig_argv[-2]
    source = read_bytes(entry)
    try:
        exec(compile_once(source, entry, "exec"), vars(script))
    except SystemExit:
        raise
    except BaseException as error:
        uncaught = error.with_traceback(error.__traceback__.tb_next)  # Without this frame.
    else:
        return
    sys.excepthook(type(uncaught), uncaught, uncaught.__traceback__)
    sys.exit(1)


main()
