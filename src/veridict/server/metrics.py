"""What Prometheus is told. No label holds an id or a caller's words, so there are few series."""

import math
from collections.abc import Iterator, Mapping
from contextlib import AbstractContextManager
from itertools import product

import structlog
from prometheus_client import (
    CollectorRegistry,
    Counter,
    Gauge,
    Histogram,
    ProcessCollector,
    disable_created_metrics,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from veridict.jobs.fingerprints import release
from veridict.service.context import Service
from veridict.service.quality import Quality
from veridict.service.work.figures import figures_of
from veridict.store.firm.jobs import JobStatus, Kind
from veridict.store.firm.webhooks import Webhooks

_BUCKETS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)

_log = structlog.get_logger(__name__)


class Traffic:
    """This process's own requests."""

    def __init__(self) -> None:
        disable_created_metrics()  # type: ignore[no-untyped-call]
        self.registry = CollectorRegistry()
        ProcessCollector(registry=self.registry)
        self._requests = Counter(
            "veridict_http_requests",
            "Requests answered.",
            ("method", "route", "status"),
            registry=self.registry,
        )
        self._seconds = Histogram(
            "veridict_http_request_duration_seconds",
            "From a request's first byte to its answer's last.",
            ("method", "route"),
            buckets=_BUCKETS,
            registry=self.registry,
        )
        self._open = Gauge(
            "veridict_open_requests", "Requests and sockets.", ("kind",), registry=self.registry
        )

    def open_now(self, kind: str) -> AbstractContextManager[None]:
        tracker: AbstractContextManager[None] = self._open.labels(kind).track_inprogress()
        return tracker

    def count(self, method: str, route: str, status: int, seconds: float) -> None:
        self._requests.labels(method, route, status).inc()
        if method != "SOCKET":
            self._seconds.labels(method, route).observe(seconds)


def exposition(service: Service, traffic: Traffic, parts: Mapping[str, bool]) -> bytes:
    return generate_latest(traffic.registry) + generate_latest(_Installation(service, parts))


class _Installation(Collector):
    """What all processes share. Each reports the same, so a query takes their `max`."""

    def __init__(self, service: Service, parts: Mapping[str, bool]) -> None:
        self._service = service
        self._parts = parts

    def collect(self) -> Iterator[GaugeMetricFamily]:
        yield _by("build_info", "The release.", "version", {release(): 1})
        yield _by("part_up", "Whether this process can reach it.", "part", self._parts)
        failed = not self._parts["database"]
        try:
            if not failed:
                yield from self._work()
                yield from self._quality()
        except Exception:  # The rest is most needed when something is broken.
            _log.exception("metrics_incomplete")
            failed = True
        yield _gauge("metrics_incomplete", "1 if the stored figures could not be read.", failed)

    def _work(self) -> Iterator[GaugeMetricFamily]:
        figures = figures_of(self._service)
        jobs = GaugeMetricFamily("veridict_jobs", "Jobs that are kept.", labels=("kind", "status"))
        for labels in product(Kind, JobStatus):
            jobs.add_metric(labels, figures.jobs.get(labels, 0))
        yield jobs
        yield _gauge("waiting_tasks", "Unfinished parts of running jobs.", figures.waiting_tasks)
        yield _gauge("oldest_wait_seconds", "Of queued jobs.", figures.oldest_wait_seconds)
        yield _gauge("live_workers", "Workers that have shown life lately.", figures.live_workers)
        counts = {str(state): n for state, n in Webhooks(self._service.engine).counts().items()}
        yield _by("webhooks", "Webhooks that are kept.", "state", counts)

    def _quality(self) -> Iterator[GaugeMetricFamily]:
        metrics = self._service.part(Quality).metrics()
        for metric in metrics:
            value = math.nan if metric.value is None else metric.value
            yield _gauge(f"quality_{metric.key}", f"{metric.label}, in the last hour.", value)
        samples = {metric.key: metric.sample for metric in metrics}
        yield _by("quality_sample", "How many cases each measure rests on.", "measure", samples)


def _gauge(name: str, meaning: str, value: float) -> GaugeMetricFamily:
    return GaugeMetricFamily(f"veridict_{name}", meaning, value)


def _by(name: str, meaning: str, label: str, values: Mapping[str, float]) -> GaugeMetricFamily:
    family = GaugeMetricFamily(f"veridict_{name}", meaning, labels=(label,))
    for key, value in values.items():
        family.add_metric((key,), value)
    return family
