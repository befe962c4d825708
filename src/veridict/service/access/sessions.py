"""A browser's session: a random token that stands for whoever signed in, for a while."""

from contextlib import suppress
from datetime import datetime, timedelta

import sqlalchemy as sa

from veridict.service.access.auditing import note_caller
from veridict.service.access.principals import Principal, in_good_standing
from veridict.service.context import Service
from veridict.service.refusals import NotSignedIn
from veridict.store.firm.api_keys import ApiKeys
from veridict.store.firm.moments import now
from veridict.store.firm.sessions import Session, Sessions

_WORTH_A_WRITE = timedelta(minutes=1)


def open_session(service: Service, principal: Principal) -> str:
    """Returns its token."""
    begun = now()
    session = Session(principal.user.id, principal.key_id, begun, _expiry(service, begun))
    return Sessions(service.engine).add(session)


def holder_of(service: Service, token: str, *, active: bool = False) -> Principal:
    """Nothing is cached. Only what a person does is `active`, and puts off the idle limit."""
    sessions = Sessions(service.engine)
    found = sessions.find(token)
    if not found or (expiry := _expiry(service, found[0].created_at)) <= now():
        raise NotSignedIn("Your session has ended. Sign in again.")
    session, user = found
    key = ApiKeys(service.engine).get(session.key_id) if session.key_id else None
    principal = in_good_standing(Principal(user, key))
    if active and abs(expiry - session.expires_at) >= _WORTH_A_WRITE:
        with suppress(sa.exc.OperationalError):  # A busy or full database can still be read.
            sessions.extend(token, expiry)
    return principal


def end_session(service: Service, token: str) -> None:
    sessions = Sessions(service.engine)
    if found := sessions.find(token):
        note_caller(found[1], found[0].key_id)
        sessions.end(token)


def _expiry(service: Service, begun: datetime) -> datetime:
    """Of a session that is used now."""
    idle = timedelta(minutes=service.settings.session_idle_minutes)
    return min(now() + idle, begun + timedelta(hours=service.settings.session_hours))
