"""The part of WebDAV (RFC 4918) that the tools need. A path is plain text that starts with /, never URL-encoded."""

import contextlib
import os
import posixpath
import time
import urllib.parse
import xml.etree.ElementTree as ElementTree

from transport import DriveError, check_address, send

PROPERTIES = b'<propfind xmlns="DAV:"><prop><resourcetype/><getcontentlength/><getlastmodified/></prop></propfind>'
STORE_TIMEOUT_SECONDS = 300  # A server may take a while to put a large file in its place.
CHECK_ADDRESS = "If no folder can be listed, check that WEBDAV_URL is the drive's WebDAV address, and not its web page."
ADVICE = {
    401: "Check the user name and password, or the OAuth settings.",
    403: "This account may not do that there.",
    404: "It does not exist. Use list or search to find its path.",
    405: f"Apache refuses a folder that holds an index.html, unless it has 'DirectoryIndex disabled'. {CHECK_ADDRESS}",
    412: "It already exists. Choose another path, or set overwrite to replace it.",
    413: "The file is larger than the server accepts.",
    423: "It is locked. Try again later.",
    507: "The drive is full.",
}


def clean_path(path):
    names = [name for name in path.split("/") if name not in ("", ".")]
    if ".." in names:
        raise DriveError(f"{path} holds '..'. Write the path from the top of the drive.")
    return "/" + "/".join(names)


class Drive:
    def __init__(self, url, account):
        parts = check_address(url, "WEBDAV_URL")
        self.base_url = f"{parts.scheme}://{parts.netloc}{urllib.parse.quote(parts.path.rstrip('/'), safe='/%@')}"
        self.account = account

    def url(self, path):
        return self.base_url + urllib.parse.quote(path)

    def stat(self, path):
        """The entry at `path`, or None."""
        try:
            return to_entry(self.propfind(path, depth=0)[0], path)
        except DriveError as error:
            if error.status == 404:
                return None
            raise

    def children(self, path):
        """Folders first, then by name."""
        # The folder itself is among the results, with the shortest address.
        folder, *items = sorted(self.propfind(path, depth=1), key=lambda item: len(path_of(item)))
        if not to_entry(folder, path)["is_folder"]:
            raise DriveError(f"{path} is a file, not a folder.")
        entries = [to_entry(item, posixpath.join(path, posixpath.basename(path_of(item)))) for item in items]
        return sorted(entries, key=lambda entry: (not entry["is_folder"], entry["name"].casefold()))

    def make_folders(self, path):
        if path != "/" and not self.has_folder(path):
            self.make_folders(posixpath.dirname(path))
            self.request("MKCOL", path + "/", tolerate=(405,))  # 405: somebody else has just made it.

    def has_folder(self, path):
        try:
            return self.stat(path) is not None
        except DriveError as error:
            if error.status == 405:  # It cannot be listed, but it takes files.
                return True
            raise

    def put(self, path, read_chunks, size, overwrite):
        """Uploads under another name and renames, so that `path` is never half a file, nor replaced unasked."""
        draft = posixpath.join(posixpath.dirname(path), f"upload-{os.urandom(8).hex()}.unfinished")
        content = {"Content-Length": str(size), "Content-Type": "application/octet-stream"}
        try:
            self.request("PUT", draft, content, read_chunks, about=path, timeout_seconds=STORE_TIMEOUT_SECONDS)
            self.move(draft, path, overwrite)
        except DriveError:
            self.discard(draft)
            raise

    def move(self, source, path, overwrite):
        def to(destination, **options):
            headers = {"Destination": destination, "Overwrite": "T" if overwrite else "F"}
            return self.request("MOVE", source, headers, about=path, timeout_seconds=STORE_TIMEOUT_SECONDS, **options)

        # Behind a proxy that ends TLS, a server takes its own https address for another server's.
        if to(self.url(path), tolerate=(502,)).status == 502:
            to(self.url(path).replace("https:", "http:", 1))

    def discard(self, path):
        # The server holds a lock on the file until it has noticed that the upload broke off.
        with contextlib.suppress(DriveError):
            for _ in range(20):
                if self.request("DELETE", path, tolerate=(423,)).status != 423:
                    return
                time.sleep(0.25)

    def propfind(self, path, depth):
        headers = {"Depth": str(depth), "Content-Type": "application/xml"}
        response = self.request("PROPFIND", path, headers, lambda: PROPERTIES, tolerate=(301, 302, 307, 308))
        if response.status >= 300:  # Some servers insist on the slash after a folder's name.
            response = self.request("PROPFIND", path.rstrip("/") + "/", headers, lambda: PROPERTIES)
        with contextlib.suppress(ElementTree.ParseError):
            if items := ElementTree.fromstring(response.body).findall("{DAV:}response"):
                return items
        raise DriveError(f"The server's answer is not WebDAV. {CHECK_ADDRESS}")

    def request(self, method, path, headers=(), make_body=lambda: None, tolerate=(), about=None, **options):
        def attempt():
            url = self.url(path)
            return send(method, url, {**dict(headers), **self.account.headers(method, url)}, make_body(), **options)

        response = attempt()
        if response.status == 401 and self.account.answer_refusal(response):
            response = attempt()
        if response.status < 300 or response.status in tolerate:
            return response
        is_redirect = response.status < 400
        advice = "Set WEBDAV_URL to the address that it redirects to." if is_redirect else ADVICE.get(response.status, "")
        raise DriveError(f"The drive answered {response.status} for {about or path}. {advice}".strip(), response.status)


def path_of(item):
    return urllib.parse.unquote(urllib.parse.urlsplit(item.findtext("{DAV:}href", "")).path).rstrip("/")


def to_entry(item, path):
    size = item.findtext(".//{DAV:}getcontentlength")
    return {
        "name": posixpath.basename(path),
        "path": path,
        "is_folder": item.find(".//{DAV:}resourcetype/{DAV:}collection") is not None,
        "size": int(size) if size else None,
        "modified": item.findtext(".//{DAV:}getlastmodified") or None,
    }
