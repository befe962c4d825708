"""The operator's models, clause libraries and accepted error, loaded once."""

from dataclasses import dataclass

from veridict.jobs.inputs import checked_max_error
from veridict.jobs.libraries import Libraries
from veridict.jobs.settings import Settings
from veridict.service.context import Service
from veridict.service.masking import model_settings


@dataclass(frozen=True, slots=True)
class Setup:
    settings: Settings
    libraries: Libraries
    max_error: float


def setup_of(service: Service) -> Setup:
    return service.part(_load)


def _load(service: Service) -> Setup:
    settings = model_settings(service)
    max_error = checked_max_error(service.settings.max_error)
    return Setup(settings, Libraries(settings.libraries), max_error)
