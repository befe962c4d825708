from datetime import UTC, datetime, timedelta
from ipaddress import ip_address

import pytest
from cryptography import x509
from cryptography.hazmat.primitives import hashes, serialization
from cryptography.hazmat.primitives.asymmetric import ec

from tests.support import backends
from tests.support.serving import serving
from veridict.server import sockets
from veridict.service.matters import create_matter
from veridict.store.firm.jobs import Jobs, JobStatus, Kind, jobs


@pytest.fixture(scope="package")
def laptop(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("signals")) as served:
        yield served


@pytest.fixture(scope="package")
def cluster(tmp_path_factory):
    with serving(tmp_path_factory.mktemp("signals"), **backends.cluster().settings) as served:
        yield served


@pytest.fixture(params=["laptop", "cluster"])
def served(request):
    """Shared, so each test brings its own people and matters."""
    return request.getfixturevalue(request.param)


@pytest.fixture(autouse=True)
def quick_sockets(monkeypatch):
    monkeypatch.setattr(sockets, "POLL_SECONDS", 0.02)
    monkeypatch.setattr(sockets, "RECHECK_SECONDS", 0.05)


@pytest.fixture(scope="package")
def certificate(tmp_path_factory):
    """With its key, in one file."""
    key, today = ec.generate_private_key(ec.SECP256R1()), datetime.now(UTC)
    name = x509.Name.from_rfc4514_string("CN=Veridict test")
    loopback = x509.SubjectAlternativeName([x509.IPAddress(ip_address("127.0.0.1"))])
    day, pem = timedelta(days=1), serialization.Encoding.PEM
    builder = x509.CertificateBuilder(name, name, key.public_key(), 1, today - day, today + day)
    signed = builder.add_extension(loopback, critical=False).sign(key, hashes.SHA256())
    secret = key.private_bytes(pem, serialization.PrivateFormat.PKCS8, serialization.NoEncryption())
    path = tmp_path_factory.mktemp("tls") / "server.pem"
    path.write_bytes(signed.public_bytes(pem) + secret)
    return path


class Case:
    """A person, their matter, and an analysis of it that no worker touches."""

    def __init__(self, served, person=None):
        self.service = served.service
        self.person = person or served.person()
        self.matter = create_matter(self.service, self.person.principal, "Project Heron").matter
        self.job = self.new_job()
        self.events = f"/api/v1/analysis/{self.job.id}/events"
        self.matter_events = f"/api/v1/matters/{self.matter.id}/events"

    def new_job(self):
        return Jobs(self.service.engine).add(self.matter.id, Kind.ANALYSIS, self.person.id)

    def end(self, status=JobStatus.COMPLETE):
        """As a worker that died straight afterwards: no event tells of it."""
        with self.service.engine.begin() as connection:
            connection.execute(jobs.update().where(jobs.c.id == self.job.id).values(status=status))


@pytest.fixture
def new_case():
    return Case
