"""A laptop's server in this process, with no worker, and callers who hold real keys."""

from contextlib import contextmanager
from dataclasses import dataclass

from fastapi import FastAPI
from fastapi.testclient import TestClient

from veridict.server.app import create_app
from veridict.service.access.principals import Principal, authenticate
from veridict.service.context import Service
from veridict.service.opening import open_service
from veridict.service.settings import ServiceSettings
from veridict.store.firm.api_keys import ApiKeys
from veridict.store.firm.users import FirmRole, Users


@dataclass
class Person:
    principal: Principal
    key: str
    client: TestClient

    @property
    def id(self):
        return self.principal.user.id


@dataclass
class Served:
    service: Service
    app: FastAPI

    def client(self, credential=None, address="testclient"):
        headers = {"Authorization": f"Bearer {credential}"} if credential else {}
        return TestClient(self.app, "http://127.0.0.1", headers=headers, client=(address, 50000))

    def person(self, name="Jane Doe", role=FirmRole.USER, email=None):
        user = Users(self.service.engine).add(name, role, email)
        key = ApiKeys(self.service.engine).issue(user.id)
        return Person(authenticate(self.service, key), key, self.client(key))


@contextmanager
def serving(folder, **settings):
    with open_service(ServiceSettings(data=folder, **settings)) as service:
        yield Served(service, create_app(service))
