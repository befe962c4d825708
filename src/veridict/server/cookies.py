"""The cookies that a browser keeps for us, which no script can read."""

from dataclasses import dataclass

from fastapi import Response
from fastapi.requests import HTTPConnection

from veridict.server.origins import own_address
from veridict.service.access.principals import Principal
from veridict.service.access.sessions import open_session
from veridict.service.context import Service
from veridict.store.firm.sessions import Sessions


@dataclass(frozen=True, slots=True)
class Cookie:
    stem: str

    def read(self, connection: HTTPConnection) -> str:
        return connection.cookies.get(self._name(connection), "")

    def write(
        self, connection: HTTPConnection, response: Response, value: str, seconds: int
    ) -> None:
        name = self._name(connection)
        secure = name.startswith("__Host-")
        # Lax, so that a link in an email opens its page, and the issuer can send a browser back.
        response.set_cookie(name, value, seconds, secure=secure, httponly=True, samesite="lax")

    def clear(self, connection: HTTPConnection, response: Response) -> None:
        self.write(connection, response, "", 0)

    def _name(self, connection: HTTPConnection) -> str:
        """A host's ports share its cookies, and two servers there must not sign each other out."""
        if (address := own_address(connection)) is None:
            return self.stem
        prefix = "__Host-" if address.scheme == "https" else ""
        return f"{prefix}{self.stem}_{address.port}"


SESSION = Cookie("veridict_session")


def start_session(connection: HTTPConnection, response: Response, principal: Principal) -> None:
    """In place of any that the browser had."""
    service: Service = connection.app.state.service
    if former := SESSION.read(connection):
        Sessions(service.engine).end(former)
    seconds = service.settings.session_hours * 3600
    SESSION.write(connection, response, open_session(service, principal), seconds)
