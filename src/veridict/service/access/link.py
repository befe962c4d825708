"""The link that signs a laptop's administrator in, so that they never handle a key.

It lives in the memory of the laptop's one server, so each start ends the link before it.
"""

import hmac
import re
import secrets
from datetime import timedelta
from threading import Lock

from veridict.service.access.auditing import record
from veridict.service.access.principals import Principal, in_good_standing
from veridict.service.context import Service
from veridict.service.refusals import NotSignedIn
from veridict.store.firm.moments import now
from veridict.store.firm.users import Users

LINK_MINUTES = 15
LINK_TOKEN = re.compile(r"vl_[\w-]{43}", re.ASCII)


class SignInLink:
    def __init__(self, service: Service) -> None:
        self._service = service
        self._spending = Lock()
        self._token = ""
        self._expires_at = now()
        self.was_offered = False

    def offer(self) -> str:
        """Returns its token."""
        self._token = f"vl_{secrets.token_urlsafe(32)}"
        self._expires_at = now() + timedelta(minutes=LINK_MINUTES)
        self.was_offered = True
        record(self._service, "issue_sign_in_link")
        return self._token

    def spend(self, token: str) -> Principal:
        with self._spending:
            live = self._token and now() < self._expires_at
            admin = Users(self._service.engine).oldest_admin()
            if not (live and admin and hmac.compare_digest(token.encode(), self._token.encode())):
                raise NotSignedIn(
                    "This link has been used, or is too old. Start Veridict again for a new one."
                )
            self._token = ""
        return in_good_standing(Principal(admin))
