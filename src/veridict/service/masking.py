"""Where the server's settings turn masking on."""

from collections.abc import Iterable

from veridict.jobs import fingerprints
from veridict.jobs.settings import Settings, choose_settings
from veridict.masking.finding import find_personal
from veridict.masking.items import Item
from veridict.masking.redaction import Redactor
from veridict.reports.overview import Listed
from veridict.service.context import Service
from veridict.store.matter import Matter
from veridict.store.shape import Shape

_ITEMS = Shape(tuple[Item, ...])


def model_settings(service: Service) -> Settings:
    """The operator's language models."""
    return service.part(_model_settings)


def redactor_of(matter: Matter, files: Iterable[Listed]) -> Redactor:
    """Knows the personal data in a review's files. The room may already have lost some of them."""
    redactor, stamp, all_work = Redactor(), fingerprints.masker(), matter.all_work()
    for file in files:
        work = all_work.get(file.document_id or "")
        if work and work.finished and matter.outcome(work.document_id).format:
            redactor.note(file.path, _items(matter, work.document_id, f"{work.job_id} {stamp}"))
        else:
            redactor.note(file.path, ())
    return redactor


def _model_settings(service: Service) -> Settings:
    saved = choose_settings(service.settings.settings)
    return saved.model_copy(update={"mask": saved.mask or service.settings.mask_prompts})


def _items(matter: Matter, document_id: str, stamp: str) -> tuple[Item, ...]:
    if kept := matter.shelf.get(document_id, "personal", stamp):
        return _ITEMS.unpack(kept)
    items = tuple(find_personal(matter.document(document_id).text))
    matter.shelf.put(document_id, "personal", stamp, _ITEMS.pack(items))
    return items
