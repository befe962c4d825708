"""The panel of language models that the settings describe, and the line to them."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from threading import Event

from veridict.jobs import fingerprints
from veridict.jobs.settings import Settings
from veridict.llm.asking import Caller, Draw, Prompt, R, Subject, T
from veridict.llm.caller import LiveCaller
from veridict.llm.ledger import Ledger
from veridict.masking.known import Known
from veridict.panel.measurements import Calibration, read_calibration
from veridict.panel.panel import Panel, Panelist, Scope


class Stopped(Exception):
    """The run is ending, so what is under way must not be taken for a result."""


class Line:
    """A caller that has tried its keys, and breaks off all work on it when it is closed."""

    def __init__(
        self, settings: Settings, ledger: Ledger, spent_by_all: Callable[[], float] = float
    ) -> None:
        self.live = LiveCaller(
            settings.models,
            ledger,
            budget=settings.budget,
            spent_by_all=spent_by_all,
            concurrency=settings.concurrency,
        )
        self._closed = Event()
        try:
            self.live.check()
        except BaseException:
            self.close()
            raise

    def close(self) -> None:
        self._closed.set()
        self.live.close()

    def ask(
        self, prompt: Prompt[R], draw: Draw, subject: Subject, read: Callable[[R], T]
    ) -> T | None:
        answer = self.live.ask(prompt, draw, subject, read)
        if self._closed.is_set():
            raise Stopped
        return answer


@dataclass
class Tap:
    """Notes whether every call that passes through it gives a vote."""

    caller: Caller
    all_answered: bool = field(default=True, init=False)

    def ask(
        self, prompt: Prompt[R], draw: Draw, subject: Subject, read: Callable[[R], T]
    ) -> T | None:
        answer = self.caller.ask(prompt, draw, subject, read)
        if answer is None:
            self.all_answered = False
        return answer


def saved_calibration(settings: Settings) -> Calibration | None:
    return read_calibration(settings.calibration) if settings.calibration else None


def seat_panel(
    settings: Settings, caller: Caller, max_error: float, calibration: Calibration | None = None
) -> Panel:
    models = tuple(sorted(Panelist(model.id, model.url) for model in settings.models))
    scope = Scope(settings.scope)
    panel = Panel(caller, models, settings.k, settings.max_votes, scope, max_error, calibration)
    return replace(panel, personal=Known()) if settings.mask else panel


def panel_digest(panel: Panel, settings: Settings) -> str:
    allowances = sorted((model.id, model.allowance) for model in settings.models)
    rules = (panel.models, panel.k, panel.max_votes, panel.scope, panel.max_error)
    masking = fingerprints.masker() if settings.mask else None
    return fingerprints.digest(
        [fingerprints.hearer(), *rules, allowances, panel.calibration, masking]
    )


def calibration_notices(panel: Panel) -> Iterator[str]:
    for model in panel.models:
        if model.name not in panel.seated:
            yield f"{model.name} earned no weight when it was measured, so it is not asked."
    if panel.calibration and panel.seated and not panel.weights:
        yield (
            "The calibration is for other models, servers or prompts, so the error of these is "
            "not measured. Run veridict calibrate again."
        )
