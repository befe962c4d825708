"""Requests made up from the OpenAPI schema, right and wrong. None may get a 5xx."""

import pytest
import schemathesis
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st
from schemathesis import GenerationMode
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import response_schema_conformance

from tests.support import backends
from tests.support.furnished import NAMES, furnish
from tests.support.serving import serving
from tests.support.working import finish
from veridict.store.firm.users import FirmRole, Users

EXAMPLES = 20
# What takes something away goes last, so that the rest find it there.
_ORDER = ("GET", "POST", "PUT", "PATCH", "DELETE")


def turn_of(operation):
    return _ORDER.index(operation.method.upper()), -len(operation.path)


def requests_to(operation, ids):
    """Mostly about things that exist, or few would get past the 404."""
    names = {parameter.name for parameter in operation.path_parameters}
    real = {name: ids.get(name) or NAMES[operation.path.split("/")[-2]] for name in names}

    def aimed(case, made_up):
        case.path_parameters = (case.path_parameters or {}) | {
            name: value for name, value in real.items() if name != made_up
        }
        return case

    cases = st.one_of(operation.as_strategy(generation_mode=mode) for mode in GenerationMode)
    return st.builds(aimed, cases, st.sampled_from([None, None, None, *sorted(names)]))


def fuzz(operation, ids, key):
    statuses = set()

    @given(requests_to(operation, ids))
    @settings(
        max_examples=EXAMPLES,
        derandomize=True,
        database=None,
        deadline=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    def send(case):
        headers = {"Authorization": f"Bearer {key}", "Host": "127.0.0.1"}
        checks = [not_a_server_error, response_schema_conformance]
        statuses.add(case.call_and_validate(headers=headers, checks=checks).status_code)

    send()
    return statuses


def test_no_request_gets_a_server_error(tmp_path):
    """On PostgreSQL, which refuses more values than SQLite does."""
    with serving(tmp_path, **backends.cluster().settings) as served:
        owner, ids = furnish(served, "pellwick.txt")
        person = owner.person
        Users(served.service.engine).change(person.id, role=FirmRole.ADMIN)
        ids["key_id"] = person.client.post("/api/v1/keys", json={"label": "Spare"}).json()["id"]
        schema = schemathesis.openapi.from_dict(served.app.openapi())
        schema.app = served.app
        operations = sorted((each.ok() for each in schema.get_all_operations()), key=turn_of)
        succeeded, failures = 0, []
        for operation in operations:
            try:
                succeeded += min(fuzz(operation, ids, person.key)) < 300
            except BaseExceptionGroup as failure:
                failures.append(f"{operation.label}: {failure.exceptions}")
            finish(served)
        if failures:
            pytest.fail("\n\n".join(failures))
        assert succeeded > 0.7 * len(operations)
