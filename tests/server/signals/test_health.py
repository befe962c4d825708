import math
import re
import shutil
import subprocess
import threading
import tomllib
from pathlib import Path

import pytest
import yaml
from prometheus_client.parser import text_string_to_metric_families

import veridict.llm
from tests.support import backends
from tests.support.model_rooms import FILES, juror, settings_for
from tests.support.model_server import ModelServer
from tests.support.serving import serving
from tests.support.working import finish
from veridict.server import health
from veridict.service.results.current import conclusion_of
from veridict.store.firm.users import FirmRole

TOKEN = "the-scrapers-token-0123456789"
ALERTS = Path(__file__).parents[3] / "deploy" / "alerts.yml"
RULES = [rule for group in yaml.safe_load(ALERTS.read_bytes())["groups"] for rule in group["rules"]]


def scrape(client):
    families = text_string_to_metric_families(client.get("/metrics").raise_for_status().text)
    samples = [sample for family in families for sample in family.samples]
    return {(each.name, *each.labels.values()): each.value for each in samples}


def test_a_sound_server_is_ready(served):
    found = served.client().get("/readyz").json()
    assert found["status"] == "ok"
    assert served.client().head("/healthz").is_success
    assert set(found["parts"]) - {"redis"} == {"database", "blobs"}
    assert ("redis" in found["parts"]) == served.service.settings.clustered


def test_with_the_database_down_it_is_alive_not_ready_and_can_still_be_watched(tmp_path):
    cluster, postgres = backends.cluster(), backends.postgres()
    with serving(tmp_path, metrics_token=TOKEN, **cluster.settings) as served:
        client = served.person().client
        with served.service.engine.connect() as connection:
            name = connection.engine.url.database
        postgres.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS false')
        served.service.engine.dispose()
        assert client.get("/healthz").is_success
        assert client.get("/readyz").json()["error"]["message"] == "Cannot reach the database."
        assert client.get("/api/v1/matters").json()["error"]["code"] == "unavailable"
        assert scrape(served.client(TOKEN))["veridict_part_up", "database"] == 0
        postgres.execute(f'ALTER DATABASE "{name}" ALLOW_CONNECTIONS true')
        assert client.get("/readyz").is_success
        assert client.get("/api/v1/matters").is_success


def test_without_redis_it_stays_in_service(tmp_path):
    with serving(tmp_path, redis_url=f"unix://{tmp_path}/no-redis") as served:
        found = served.client().get("/readyz").raise_for_status().json()
    assert (found["status"], found["parts"]["redis"]) == ("degraded", False)


def test_a_bucket_that_hangs_is_down_and_is_asked_once(laptop, monkeypatch):
    asked, release = [], threading.Event()
    monkeypatch.setattr(health, "PATIENCE_SECONDS", 0.05)
    monkeypatch.setattr(
        laptop.service.store.blobs, "has", lambda key: asked.append(key) or release.wait()
    )
    messages = [laptop.client().get("/readyz").json()["error"]["message"] for _ in range(3)]
    release.set()
    assert all("blobs" in message for message in messages)
    assert len(asked) == 1


def test_metrics_are_for_an_administrator_or_the_token_which_opens_nothing_else(tmp_path):
    with serving(tmp_path, metrics_token=TOKEN) as served:
        callers = (served.client(), served.client(TOKEN + "x"), served.person().client)
        assert [each.get("/metrics").status_code for each in callers] == [401, 401, 403]
        assert served.client(TOKEN).get("/api/v1/matters").status_code == 401
        assert scrape(served.client(TOKEN))
        assert scrape(served.person(role=FirmRole.ADMIN).client)


def test_no_label_holds_an_id_or_a_callers_words(served, new_case):
    case = new_case(served)
    case.person.client.get(case.events)
    case.person.client.request("PELLWICK", "/pellwick")
    found = scrape(served.person(role=FirmRole.ADMIN).client)
    route = "/api/v1/analysis/{analysis_id}/events"
    assert found["veridict_http_requests_total", "GET", route, "200"] >= 1
    assert found["veridict_http_requests_total", "OTHER", "unmatched", "404"] == 1
    assert found["veridict_jobs", "analysis", "queued"] >= 1
    assert found["veridict_metrics_incomplete",] == 0
    assert not re.search(r"(?i)pellwick|[0-9a-f]{32}", str(list(found)))


def test_the_measures_of_a_review_with_a_model_are_those_of_its_report(tmp_path):
    with (
        ModelServer(juror) as model,
        serving(tmp_path / "data", settings=settings_for(model, tmp_path)) as served,
    ):
        client = served.person(role=FirmRole.ADMIN).client
        client.post("/api/v1/contracts/analyze", files={"file": ("a.txt", FILES["pellwick.txt"])})
        finish(served)
        found = scrape(client)
        review = conclusion_of(served.service, served.service.store.matters()[0]).review
    assert len(review.metrics) == 10
    assert found["veridict_quality_sample", "task_success"] > 0
    assert found["veridict_quality_sample", "convergence"] > 0
    for metric in review.metrics:
        value = math.nan if metric.value is None else metric.value
        assert found[f"veridict_quality_{metric.key}",] == pytest.approx(value, nan_ok=True)
        assert found["veridict_quality_sample", metric.key] == metric.sample
    assert 0.5 < found["veridict_quality_cell_confidence",] <= 1


def test_each_series_and_label_that_an_alert_names_is_exported(cluster):
    client = cluster.person(role=FirmRole.ADMIN).client
    client.post("/api/v1/contracts/analyze")
    text = client.get("/metrics").text
    for rule in RULES:
        named = re.findall(r"(veridict_\w+)(?:\{(.*?)\})?", rule["expr"])
        assert named
        for series, selector in named:
            lines = re.findall(rf"^{series}[ {{].*", text, re.MULTILINE)
            exact = re.findall(r'\w+="[^"]*"', selector)
            assert any(all(label in line for label in exact) for line in lines), rule["alert"]


def test_each_measure_has_an_alert_at_its_threshold():
    measures = tomllib.loads(Path(veridict.llm.__file__).with_name("metrics.toml").read_text())
    limits = {
        (key, sign, measure[side])
        for key, measure in measures.items()
        for side, sign in (("alert_below", "<"), ("alert_above", ">"))
        if side in measure
    }
    found = re.findall(r"veridict_quality_(\w+)\) ([<>]) ([\d.]+)", str(RULES))
    assert {(key, sign, float(limit)) for key, sign, limit in found} == limits


@pytest.mark.skipif(not shutil.which("promtool"), reason="needs Prometheus's promtool")
def test_prometheus_accepts_the_rules_and_the_metrics(laptop):
    subprocess.run(["promtool", "check", "rules", ALERTS], check=True)
    text = laptop.person(role=FirmRole.ADMIN).client.get("/metrics").content
    subprocess.run(["promtool", "check", "metrics"], input=text, check=True)
