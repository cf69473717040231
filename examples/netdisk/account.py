"""Signing in, with a password or with OAuth tokens that are renewed when they expire."""

import base64
import json
import urllib.parse
import urllib.request

from transport import DriveError, check_address, send


class SignedOut(DriveError):
    """Only a new sign-in helps. The host is told so with `reauthorize`."""


class Account:
    def __init__(self, settings):
        self.settings = dict(settings)
        self.uses_oauth = (
            "OAUTH_REFRESH_TOKEN" in settings
            or "OAUTH_ACCESS_TOKEN" in settings
            or ("OAUTH_CLIENT_ID" in settings and "WEBDAV_USER" not in settings)
        )
        self.state = {}  # What the host must remember. It comes back in the next call's environment.
        self.on_renewal = lambda state: None
        self.digest = urllib.request.HTTPDigestAuthHandler()
        self.challenge = None  # The latest one, from a server that wants Digest in place of Basic.

    def headers(self, method, url):
        if self.uses_oauth:
            if "OAUTH_ACCESS_TOKEN" not in self.settings:
                self.renew()
            return {"Authorization": f"Bearer {self.settings['OAUTH_ACCESS_TOKEN']}"}
        if "WEBDAV_USER" not in self.settings:
            return {}
        user, password = self.settings["WEBDAV_USER"], self.settings.get("WEBDAV_PASSWORD", "")
        if not self.challenge:
            return basic_auth(user, password)
        self.digest.add_password(self.challenge.get("realm"), url, user, password)
        answer = self.digest.get_authorization(urllib.request.Request(url, method=method), self.challenge)
        return {"Authorization": f"Digest {answer}"}

    def answer_refusal(self, response):
        """Takes a 401, and says whether another attempt could succeed."""
        if self.uses_oauth:
            self.renew()
            return True
        offers = [offer.partition(" ") for offer in response.headers.get_all("WWW-Authenticate", [])]
        lists = [urllib.request.parse_http_list(fields) for scheme, _, fields in offers if scheme.lower() == "digest"]
        # The last is the oldest algorithm, which every version of Python has.
        self.challenge = urllib.request.parse_keqv_list(lists[-1]) if lists else None
        return self.challenge is not None

    def renew(self):
        if "OAUTH_REFRESH_TOKEN" not in self.settings:
            raise SignedOut("The drive needs you to sign in.")
        missing = [key for key in ("OAUTH_TOKEN_URL", "OAUTH_CLIENT_ID") if key not in self.settings]
        if missing:
            raise DriveError(f"A new access token is needed. To get one, set {' and '.join(missing)}.")
        tokens = self.request_tokens()
        self.state["OAUTH_ACCESS_TOKEN"] = tokens["access_token"]
        if tokens.get("refresh_token"):  # Many servers accept each refresh token once, and send the next.
            self.state["OAUTH_REFRESH_TOKEN"] = tokens["refresh_token"]
        self.settings.update(self.state)
        self.on_renewal(self.state)

    def request_tokens(self):
        url, client_id = self.settings["OAUTH_TOKEN_URL"], self.settings["OAUTH_CLIENT_ID"]
        check_address(url, "OAUTH_TOKEN_URL")
        form = {"grant_type": "refresh_token", "refresh_token": self.settings["OAUTH_REFRESH_TOKEN"]}
        headers = {"Accept": "application/json"}
        if "OAUTH_CLIENT_SECRET" in self.settings:
            headers.update(basic_auth(*map(urllib.parse.quote_plus, (client_id, self.settings["OAUTH_CLIENT_SECRET"]))))
        else:
            form["client_id"] = client_id
        response = send("POST", url, headers, urllib.parse.urlencode(form).encode())
        try:
            answer = dict(json.loads(response.body))
        except (ValueError, TypeError):
            answer = {}
        if answer.get("error") == "invalid_grant":
            raise SignedOut("The drive no longer accepts the sign-in (invalid_grant).")
        if not answer.get("access_token"):
            reason = answer.get("error", f"HTTP {response.status}")
            raise DriveError(f"The access token could not be renewed ({reason}). Check the OAuth settings, or sign in again.")
        return answer


def basic_auth(user, password):
    return {"Authorization": "Basic " + base64.b64encode(f"{user}:{password}".encode()).decode()}
