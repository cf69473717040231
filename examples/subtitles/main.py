"""Subtitle tools. One JSON request arrives on stdin, and one JSON answer leaves on stdout."""

import json
import os
import re
import sys
import textwrap
from collections import namedtuple

CHARACTERS_PER_SECOND = 17
TIME = r"((?:\d+:)?\d\d:\d\d[,.]\d{1,3})"
TIMING = re.compile(rf"\s*{TIME}\s*-->\s*{TIME}")
VTT_BLOCK = re.compile(r"(WEBVTT|NOTE|STYLE|REGION)\b")

Cue = namedtuple("Cue", "start_ms end_ms text")


class Refusal(Exception):
    """A problem that the caller can fix."""


def wrap(payload):
    lines = textwrap.wrap(" ".join(payload["text"].split()), int(payload.get("width", 42)))
    texts = ["\n".join(lines[first : first + 2]) for first in range(0, len(lines), 2)]
    return {"cues": [{"text": text, "seconds": max(1, round(len(text) / CHARACTERS_PER_SECOND, 1))} for text in texts]}


def convert(payload):
    source = payload["asset_id"]  # The host has replaced the id with the path of a copy.
    kind = payload.get("to", "vtt")
    cues = shift(parse(read_text(source, payload.get("encoding", "utf-8"))), payload.get("shift_seconds", 0))
    name = f"{os.path.splitext(os.path.basename(source))[0]}.{kind}"
    with open(os.path.join(os.environ["MOSAEL_PLUGIN_OUTPUT_DIR"], name), "w", encoding="utf-8", newline="") as file:
        file.write(render(cues, kind))
    # The host takes the file into its library, and puts `asset_id` and `asset_name` in place of `artifact`.
    return {"artifact": {"path": name}, "cues": len(cues)}


def read_text(path, encoding):
    try:
        with open(path, encoding=encoding) as file:
            return file.read().lstrip("\ufeff")
    except (UnicodeError, LookupError):
        raise Refusal(f"The file cannot be read as {encoding}. Set encoding, such as cp1252, gb18030 or utf-16.")


def parse(text):
    cues = []
    for block in re.split(r"\n\s*\n", text.strip()):
        lines = block.split("\n")
        timings = [(index, match) for index, match in enumerate(map(TIMING.match, lines)) if match]
        if not timings and VTT_BLOCK.match(block):
            continue
        if len(timings) != 1:
            raise Refusal(
                f"Subtitle {len(cues) + 1} needs exactly one line like 00:00:01,000 --> 00:00:02,500, "
                f"and a blank line after its text. It starts with {lines[0][:60]!r}."
            )
        index, match = timings[0]
        cues.append(Cue(parse_time(match[1]), parse_time(match[2]), "\n".join(lines[index + 1 :])))
    return cues


def parse_time(text):
    *hours, minutes, seconds = text.replace(",", ".").split(":")
    return round((sum(map(int, hours)) * 3600 + int(minutes) * 60 + float(seconds)) * 1000)


def shift(cues, seconds):
    by_ms = round(seconds * 1000)
    if by_ms < 0 and any(cue.end_ms + by_ms <= 0 for cue in cues):
        raise Refusal(f"A shift of {seconds} s would move a subtitle to before the start. Use a smaller one.")
    return [Cue(max(0, cue.start_ms + by_ms), cue.end_ms + by_ms, cue.text) for cue in cues]


def render(cues, kind):
    header, mark = ("WEBVTT\n\n", ".") if kind == "vtt" else ("", ",")
    return header + "".join(
        f"{number}\n{format_time(cue.start_ms, mark)} --> {format_time(cue.end_ms, mark)}\n{cue.text}\n\n"
        for number, cue in enumerate(cues, 1)
    )


def format_time(ms, mark):
    return f"{ms // 3_600_000:02}:{ms // 60_000 % 60:02}:{ms // 1000 % 60:02}{mark}{ms % 1000:03}"


TOOLS = {"wrap": wrap, "convert": convert}

if __name__ == "__main__":
    request = json.load(sys.stdin)
    try:
        answer = {"ok": True, "output": TOOLS[request["tool"]](request["input"])}
    except Refusal as refusal:
        answer = {"ok": False, "error": str(refusal)}
    json.dump(answer, sys.stdout, ensure_ascii=False)
