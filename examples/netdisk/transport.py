"""One HTTP request, with errors that a person can act on."""

import http.client
import urllib.error
import urllib.parse
import urllib.request
from collections import namedtuple

Response = namedtuple("Response", "status body headers")


class DriveError(Exception):
    def __init__(self, message, status=None):
        super().__init__(message)
        self.status = status


class NoRedirects(urllib.request.HTTPRedirectHandler):
    """urllib would carry the Authorization header to whatever host a redirect names."""

    def redirect_request(self, *_):
        return None


def check_address(url, setting):
    parts = urllib.parse.urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or "@" in parts.netloc:
        raise DriveError(f"{setting} must start with https:// or http://, and hold no user name or password.")
    return parts


def send(method, url, headers, body=None, timeout_seconds=20):
    """Returns the response, whatever its status."""
    request = urllib.request.Request(url, body, {"User-Agent": "plugyard-netdisk", **headers}, method=method)
    try:
        try:
            response = urllib.request.build_opener(NoRedirects).open(request, timeout=timeout_seconds)
        except urllib.error.HTTPError as refusal:
            response = refusal
        with response:
            return Response(response.code, response.read(), response.headers)
    except (OSError, http.client.HTTPException) as error:
        host = urllib.parse.urlsplit(url).netloc
        raise DriveError(
            f"The connection to {host} failed: {getattr(error, 'reason', error)}. Check the address. "
            "A server on your own network also needs a grant, as the plugin's README explains."
        )
