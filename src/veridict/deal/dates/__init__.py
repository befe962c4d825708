"""Works out each family's status, expiry and deadlines, and shows the calculation."""

from datetime import date

from veridict.deal.dates.key_dates import key_dates
from veridict.deal.dates.notices import notice_terms, receipt_of
from veridict.deal.dates.standing import standing
from veridict.deal.room import Room
from veridict.results.dates import Term
from veridict.results.families import Family

_OFF_THE_CALENDAR = Term(calculation="The expiry cannot be computed: it is off the calendar.")


def with_dates(family: Family, room: Room, as_of: date) -> Family:
    notices = notice_terms(family, room)
    receipt, clause = (receipt_of(notices[0]), notices[0].evidence[-1:]) if notices else (None, ())
    try:
        stands = standing(family, room, as_of)
        term, dates = stands.term, tuple(key_dates(stands, as_of, receipt, clause))
    except OverflowError:
        term, dates = _OFF_THE_CALENDAR, ()
    return family.model_copy(update={"term": term, "dates": dates, "notices": notices})
