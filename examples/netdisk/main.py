"""The tools of the netdisk plugin. One JSON request arrives on stdin, and the last line on stdout is the answer."""

import json
import os
import posixpath
import sys
import time
import unicodedata
from collections import deque

from account import Account, SignedOut
from transport import DriveError
from webdav import Drive, clean_path

SEARCH_SECONDS = 30  # With one slow request after it, that is still within the host's 60.
CHUNK_BYTES = 256 * 1024


def list_folder(drive, payload):
    entries = drive.children(clean_path(payload.get("path", "/")))
    start = int(payload.get("offset", 0))
    end = start + int(payload.get("limit", 200))
    return {"entries": entries[start:end], "total": len(entries), "next_offset": end if end < len(entries) else None}


def search(drive, payload):
    """Walks the folders, nearest first, since few servers implement WebDAV's own SEARCH."""
    wanted, limit = folded(payload["text"]), int(payload.get("limit", 50))
    deadline = time.monotonic() + SEARCH_SECONDS
    root = clean_path(payload.get("path", "/"))
    folders, found, has_skipped = deque([root]), [], False
    while folders and len(found) <= limit and time.monotonic() < deadline:
        folder = folders.popleft()
        try:
            entries = drive.children(folder)
        except DriveError as error:
            if folder == root or error.status not in (403, 404, 405):
                raise
            entries, has_skipped = [], True
        found += [entry for entry in entries if wanted in folded(entry["name"])]
        folders += [entry["path"] for entry in entries if entry["is_folder"]]
    return {"entries": found[:limit], "complete": not (folders or has_skipped or len(found) > limit)}


def folded(text):
    """Evens out letter case, and the two ways to write an accent (macOS uses the rarer one)."""
    return unicodedata.normalize("NFC", text).casefold()


def pull(drive, payload):
    """Hands the host an address, so that it moves the bytes, with progress and resume and no time limit of ours."""
    path = clean_path(payload["path"])
    entry = drive.stat(path)  # This also renews an expired token, which the host could not do.
    if entry is None or entry["is_folder"]:
        raise DriveError(f"{path} is not a file on the drive. Use list or search to find its path.")
    url = drive.url(path)
    return {"artifact": {"url": url, "headers": drive.account.headers("GET", url), "filename": entry["name"]}}


def upload(drive, payload):
    drive.account.on_renewal = report_tokens
    source = payload["asset_id"]  # The host has replaced the id with the path of a copy.
    path, overwrite = clean_path(payload["path"]), payload.get("overwrite", False)
    if path == "/" or payload["path"].endswith("/"):
        path = posixpath.join(path, os.path.basename(source))
    existing = drive.stat(path)
    if existing and existing["is_folder"]:
        raise DriveError(f"{path} is a folder. To upload into it, end the path with a /.")
    if existing and not overwrite:
        raise DriveError(f"{path} already exists. Choose another path, or set overwrite to replace it.")
    size = os.path.getsize(source)
    drive.make_folders(posixpath.dirname(path))
    drive.put(path, lambda: read_with_progress(source, size), size, overwrite)
    return {"path": path, "size": size}


def read_with_progress(source, size):
    cancel_file = os.environ.get("MOSAEL_PLUGIN_CANCEL_FILE", "")
    reported_percent = None
    with open(source, "rb") as file:
        while chunk := file.read(CHUNK_BYTES):
            if os.path.exists(cancel_file):
                raise DriveError("The upload was cancelled.")
            yield chunk
            percent = file.tell() * 100 // size
            if percent != reported_percent:
                reported_percent = percent
                say({"event": "progress", "progress": percent / 100, "message": "Uploading"})


def report_tokens(state):
    """A provisional answer, which the real one replaces. The host saves the new tokens at once, for other calls."""
    say({"ok": False, "error": "The upload ended before it was complete.", "state": state})


def say(message):
    print(json.dumps(message, ensure_ascii=False), flush=True)


TOOLS = {"list": list_folder, "search": search, "pull": pull, "upload": upload}


def main():
    request = json.load(sys.stdin)
    account = Account(os.environ)
    try:
        drive = Drive(os.environ["WEBDAV_URL"], account)
        answer = {"ok": True, "output": TOOLS[request["tool"]](drive, request["input"])}
    except Exception as error:  # Whatever went wrong, a token that was renewed must reach the host.
        answer = {"ok": False, "error": str(error), "reauthorize": isinstance(error, SignedOut)}
    say({**answer, "state": account.state})


if __name__ == "__main__":
    main()
