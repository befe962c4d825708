"""From a key or a token to the user who holds it."""

from dataclasses import dataclass

from veridict.service.context import Service
from veridict.service.refusals import NotSignedIn
from veridict.store.firm.api_keys import ApiKeys
from veridict.store.firm.users import User, Users


@dataclass(frozen=True, slots=True)
class Principal:
    user: User


def authenticate(service: Service, credential: str) -> Principal:
    user_id = ApiKeys(service.engine).holder(credential)
    if not (user_id and (user := Users(service.engine).get(user_id))):
        raise NotSignedIn("The key or token is not valid.")
    return Principal(user)
