"""The room's forms. One is compared again only if its members have changed."""

from collections.abc import Mapping

from veridict.analysis.agents.case import Case
from veridict.analysis.agents.comparison import Profile, form_of, on_one_form
from veridict.jobs import fingerprints
from veridict.reports.departures import forms_by_document
from veridict.results.documents import Form
from veridict.store.matter import Matter
from veridict.store.report_shapes import FORMS

_ON_SHELF = "forms"


def forms_in(
    matter: Matter,
    profiles: Mapping[str, Profile],
    paths: Mapping[str, str],
    stamps: Mapping[str, str],
    release: str,
) -> dict[str, Form]:
    """Each contract's place in its form. Forms are numbered from the largest."""

    def open_case(id: str) -> Case:
        return Case(matter.contract(id), matter.findings(id))

    packed = matter.shelf.get(None, _ON_SHELF, release)
    earlier, now = FORMS.unpack(packed) if packed else {}, {}
    for ids in sorted(on_one_form(profiles), key=lambda ids: -len(ids)):
        key = fingerprints.digest((stamps[id], paths[id]) for id in ids)
        now[key] = earlier.get(key) or forms_by_document([form_of(ids, open_case)], paths, matter)
    if packed is None or now.keys() != earlier.keys():
        matter.shelf.put(None, _ON_SHELF, release, FORMS.pack(now))
    return {
        id: place.model_copy(update={"number": number})
        for number, places in enumerate(now.values(), 1)
        for id, place in places.items()
    }
