"""Runs once for each call: a JSON request on stdin, a JSON answer on stdout. Log to stderr."""

import json
import os
import sys
import traceback


def greet(given):
    # Settings and credentials arrive as environment variables.
    return {"text": f"{os.environ.get('GREETING', 'Hello')}, {given.get('name', 'world')}!"}


# Each tool must also be declared in mosael.plugin.json. It returns a dict, or raises.
TOOLS = {"greet": greet}


def main():
    request = json.load(sys.stdin.buffer)
    try:
        answer = {"ok": True, "output": TOOLS[request["tool"]](request.get("input") or {})}
    except Exception as error:
        traceback.print_exc()
        answer = {"ok": False, "error": f"{type(error).__name__}: {error}"}
    json.dump(answer, sys.stdout)


if __name__ == "__main__":
    main()
