import pytest

from tests.support import backends
from tests.support.issuer import LoopbackIssuer
from tests.support.serving import serving
from veridict.store.firm.users import FirmRole


@pytest.fixture(scope="package")
def issuer():
    with LoopbackIssuer() as issuer:
        yield issuer


@pytest.fixture(scope="package", params=["laptop", "cluster"])
def served(request, tmp_path_factory, issuer):
    """Shared, so each test brings its own people and matters."""
    settings = backends.settings_for(request.param) | issuer.settings
    folder = tmp_path_factory.mktemp("access")
    with serving(folder, failed_sign_ins_per_minute=10_000, **settings) as served:
        yield served


@pytest.fixture
def admin(served):
    return served.person("Ada Stiles", FirmRole.ADMIN)


@pytest.fixture(params=["laptop", "cluster"])
def empty(request, tmp_path):
    """The settings of a firm that has never been served."""
    return {"folder": tmp_path, **backends.settings_for(request.param)}
