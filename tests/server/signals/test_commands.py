import json
import signal
import socket
import ssl
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from queue import Queue
from threading import Event

import httpx
import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.support import daemons
from tests.support.processes import contract, eventually, veridict
from tests.support.receivers import Receiver
from veridict.cli.serve import serve
from veridict.errors import InputError, VeridictError
from veridict.server.lifetime import Lifetime, working
from veridict.server.listening import is_exposed
from veridict.server.running import run_lone_worker, run_server
from veridict.service.settings import ServiceSettings
from veridict.service.settings.reading import read_settings
from veridict.service.work import worker

TOKEN = "the-scrapers-token-0123456789"


def trusting(certificate, newest=ssl.TLSVersion.TLSv1_3):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
    context.load_verify_locations(certificate)
    context.maximum_version = newest
    return context


def follow(server, path, key, **options):
    url, headers = server.url.replace("http", "ws") + path, {"Authorization": f"Bearer {key}"}
    return connect(url, additional_headers=headers, proxy=None, open_timeout=120, **options)


def test_a_laptop_reviews_an_upload_alone_and_logs_nothing_of_it(tmp_path):
    with Receiver() as receiver:
        env = {
            "VERIDICT_ADMIN_KEY": "",
            "VERIDICT_WORKERS": 1,
            "VERIDICT_LOG_LEVEL": "DEBUG",
            "VERIDICT_WEBHOOK_DESTINATIONS": receiver.url,
            "VERIDICT_WEBHOOK_SECRET": "s" * 32,
        }
        with daemons.server(tmp_path, env=env) as server, server.client() as client:
            analysis = client.post(
                "/api/v1/contracts/analyze?party=Pellwick",
                files={"file": ("Pellwick.txt", contract())},
                data={"webhook_url": f"{receiver.url}/Pellwick"},
                headers={"X-Forwarded-Proto": "https"},
            )
            path = f"/api/v1/analysis/{analysis.json()['analysis_id']}/events"
            with pytest.raises(InvalidStatus, match="401"):
                follow(server, f"{path}?party=Pellwick", "vk_wrong")
            with follow(server, path, server.key) as events:
                assert [json.loads(event)["type"] for event in events][-1] == "report_ready"
            assert eventually(lambda: receiver.received)[0].json["type"] == "report_ready"
            assert "\nveridict_live_workers 1.0" in client.get("/metrics").text
            assert client.get("/Pellwick", headers={"Host": "other.invalid"}).status_code == 421
            with pytest.raises(VeridictError, match="Another `veridict serve` is using"):
                run_server(ServiceSettings(data=tmp_path / "data", port=0), False, print, print)
            page, _, token = server.link.partition("#")
            own = {"X-Requested-With": "veridict", "Origin": server.url}
            signed_in = client.post("/api/v1/session", json={"key": token}, headers=own)
            assert server.stop(signal.SIGINT) == 0
    assert server.url.startswith("http://127.0.0.1:")
    assert "strict-transport-security" not in analysis.headers  # No proxy is believed.
    assert server.key != daemons.ADMIN_KEY
    assert page == f"{server.url}/sign-in"
    (cookie,) = signed_in.cookies.values()
    assert [each for each in (server.key, token, cookie) if each in server.log] == []
    assert "pellwick" not in server.log.lower()
    assert [each for each in server.entries() if each["level"] in ("warning", "error")] == []
    upload = server.entries("request")[0]
    assert (upload["route"], upload["status"]) == ("/api/v1/contracts/analyze", 200)
    assert upload["request_id"] == analysis.headers["x-request-id"]


def test_a_firms_server_speaks_only_tls_1_3_and_stops_gracefully(tmp_path, certificate):
    env = {
        "VERIDICT_TLS_CERTIFICATE": certificate,
        "VERIDICT_TRUSTED_PROXIES": "127.0.0.1",
        "VERIDICT_DRAIN_SECONDS": 2,
        "VERIDICT_SHUTDOWN_SECONDS": 120,
    }
    trust, begun, go_on = trusting(certificate), Event(), Event()

    def slowly():
        yield b'{"name": '
        begun.set()
        go_on.wait(120)
        yield b'"Egret"}'

    with (
        daemons.server(tmp_path, "--no-worker", env=env) as server,
        server.client(verify=trust) as client,
        ThreadPoolExecutor() as threads,
    ):
        with (
            server.client(verify=trusting(certificate, ssl.TLSVersion.TLSv1_2)) as old,
            pytest.raises(httpx.ConnectError),
        ):
            old.get("/healthz")
        proxied = {"X-Forwarded-For": "127.0.0.7"}
        made = client.post("/api/v1/matters", json={"name": "Heron"}, headers=proxied)
        assert made.extensions["network_stream"].get_extra_info("ssl_object").version() == "TLSv1.3"
        eventually(lambda: "127.0.0.7" in client.get("/api/v1/audit-log").text)

        headers = {"Content-Type": "application/json"}
        in_hand = threads.submit(client.post, "/api/v1/matters", content=slowly(), headers=headers)
        path = f"/api/v1/matters/{made.json()['id']}/events"
        with follow(server, path, server.key, ssl=trust) as events:
            begun.wait(120)
            server.process.terminate()
            eventually(lambda: client.get("/readyz").status_code == 503)
            with pytest.raises(ConnectionClosed, match="1012"):
                events.recv()
        eventually(lambda: is_closed(server))
        go_on.set()
        assert in_hand.result().status_code == 201
        assert server.process.wait(120) == 0
    assert "not shown again" not in server.output
    assert server.link is None
    assert server.entries("worker_ready") == []


def is_closed(server):
    with socket.socket() as probe:
        return probe.connect_ex(("127.0.0.1", httpx.URL(server.url).port)) != 0


def test_a_worker_can_be_watched_and_serves_no_api(tmp_path, monkeypatch):
    address, statuses = Queue(), []

    def watch(*_):
        headers = {"Authorization": f"Bearer {TOKEN}"}
        with httpx.Client(base_url=address.get(), headers=headers, trust_env=False) as client:
            for path in ("/healthz", "/readyz", "/metrics", "/api/v1/matters"):
                statuses.append(client.get(path, timeout=120).status_code)

    monkeypatch.setattr(worker, "run_worker", watch)
    run_lone_worker(ServiceSettings(data=tmp_path, worker_port=0, metrics_token=TOKEN), address.put)
    assert statuses == [200, 200, 200, 404]


def test_a_worker_that_fails_stops_its_process(laptop, monkeypatch):
    def fail(*_):
        raise VeridictError("No room on the disk.")

    monkeypatch.setattr(worker, "run_worker", fail)
    lifetime = Lifetime()
    with pytest.raises(VeridictError, match="No room"), working(laptop.service, lifetime):
        eventually(lambda: lifetime.stopping)


def test_a_start_that_must_fail_says_why_and_makes_nothing(tmp_path):
    (tmp_path / "server.pem").write_text("Not a certificate.")
    with socket.create_server(("127.0.0.1", 0)) as taken:
        settings = {"data": tmp_path / "data", "port": taken.getsockname()[1]}
        with pytest.raises(VeridictError, match=r"already in use.*VERIDICT_PORT"):
            run_server(ServiceSettings(**settings), False, print, print)
        settings["tls_certificate"] = tmp_path / "server.pem"
        with pytest.raises(InputError, match="VERIDICT_TLS_CERTIFICATE"):
            run_server(ServiceSettings(**settings), False, print, print)
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("PORT", "hunter2"),
        ("METRICS_TOKEN", "hunter2"),
        ("WEBHOOK_SECRET", "hunter2"),
        ("WEBHOOK_DESTINATIONS", "https://jane:hunter2@firm.invalid"),
        ("WEBHOOK_DESTINATIONS", "https://firm.invalid/hunter2"),
        ("WEBHOOK_DESTINATIONS", '["hunter2'),
        ("PUBLIC_URL", "hunter2"),
        ("TRUSTED_PROXIES", "hunter2"),
        ("TLS_KEY", "hunter2"),
        ("TLS_KEY", "hunter2" * 100),
        ("LOG_LEVEL", "hunter2"),
    ],
    ids=lambda value: value[:20],
)
def test_a_wrong_setting_is_named_and_its_value_is_not(monkeypatch, name, value):
    monkeypatch.setenv(f"VERIDICT_{name}", value)
    with pytest.raises(InputError, match=f"VERIDICT_{name}") as refused:
        read_settings()
    assert "hunter2" not in str(refused.value)


def test_a_wrong_option_is_a_wrong_call():
    result = veridict("worker", "--port", 70_000)
    assert (result.returncode, result.stderr[:14]) == (2, "Error: --port:")


@pytest.mark.parametrize("listed", ["::1,127.0.0.1", " ::1, 127.0.0.1\r\n", '["::1", "127.0.0.1"]'])
def test_a_list_may_be_written_as_people_write_it(monkeypatch, listed):
    monkeypatch.setenv("VERIDICT_TRUSTED_PROXIES", listed)
    assert read_settings().trusted_proxies == ("::1/128", "127.0.0.1/32")


def test_listening_beyond_loopback_in_clear_is_noticed(certificate):
    assert is_exposed("0.0.0.0", ServiceSettings())
    assert not is_exposed("::1", ServiceSettings())
    assert not is_exposed("0.0.0.0", ServiceSettings(tls_certificate=certificate))
    assert not is_exposed("0.0.0.0", ServiceSettings(public_url="https://firm.invalid"))


def test_other_commands_load_nothing_of_the_server():
    code = "import sys, veridict.cli.app; print({'fastapi', 'sqlalchemy'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


@pytest.mark.parametrize(
    ("is_terminal", "chosen", "level"),
    [(True, None, "warning"), (True, "info", "info"), (False, None, "info")],
)
def test_a_terminal_is_spared_a_line_for_each_request(monkeypatch, is_terminal, chosen, level):
    levels = []
    monkeypatch.setattr("veridict.server.logs.configure_logs", levels.append)
    monkeypatch.setattr("veridict.server.running.run_server", lambda *_: None)
    monkeypatch.setattr(sys.stderr, "isatty", lambda: is_terminal)
    if chosen:
        monkeypatch.setenv("VERIDICT_LOG_LEVEL", chosen)
    serve()
    assert levels == [level]
