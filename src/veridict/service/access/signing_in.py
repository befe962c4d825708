"""Who is signing in at a browser, from what they pasted or the link that they opened."""

import unicodedata

from veridict.service.access.admission import admit, counting_strays
from veridict.service.access.auditing import note
from veridict.service.access.link import LINK_TOKEN, SignInLink
from veridict.service.access.principals import Principal
from veridict.service.context import Service
from veridict.service.refusals import NotSignedIn
from veridict.store.firm.api_keys import GENERATED

_QUOTES = "\"'`\u2018\u2019\u201c\u201d"


def who_has(service: Service, secret: str, address: str) -> Principal:
    secret = _as_issued(secret)
    if LINK_TOKEN.fullmatch(secret):
        note(by="link")
        with counting_strays(service, address):
            return service.part(SignInLink).spend(secret)
    note(by="key")
    principal = admit(service, secret, address)
    if principal.key is None:
        raise NotSignedIn("That is a token, which a session would outlive. Sign in with a key.")
    return principal


def _as_issued(pasted: str) -> str:
    """A key that came by email may be wrapped, quoted, or hold characters that do not show."""
    shown = (each for each in "".join(pasted.split()) if unicodedata.category(each) != "Cf")
    bare = "".join(shown).strip(f"{_QUOTES}.")
    return bare if GENERATED.fullmatch(bare) else pasted.strip()
