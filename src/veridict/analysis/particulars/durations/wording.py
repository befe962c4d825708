"""Ways of saying when a term ends, that agreements and their extensions share."""

from veridict.analysis.particulars.durations.records import Day, Ending, Limit
from veridict.analysis.particulars.durations.statements import (
    Statement,
)
from veridict.analysis.terms.patterns import joined, pattern

SMALL = joined(r"""
    (?:,? (?:on|at|as of|of|the|and|including|inclusive|midnight|close|business|end|day
        |automatically
    |[\d:.]+ ?[ap]\.?m\.?|\(?\w+ (?:standard )?time\)?|[ecmp][sd]?t|in full|without \w+ \w+)){0,9},?
""")
ENDS = r"(?:until|till|through|thru|expir\w+|end(?:s|ing)?|terminat\w+|conclud\w+|ceas\w+|laps\w+)"
NOT_NOTICE = joined(r"""
    (?!\d|'?s?'?(?: of)?(?: (?:prior|advance|written|advanced))* (?:notice|notif)| prior| before
    | in advance|[ -]to[ -](?:month|year)
    | (?:after|following|from|of) (?:(?:the|date|receipt|of) )*(?:\w+ )?(?:notice|terminat|expir))
""")
FROM = pattern(r"""
    \)?(?:[ -](?:initial )?(?:term|period))?,? (?:(?:which|that|and) (?:shall |will )?|to )?
    (?:(?:immediately )?(?:from and after|from|after|following|of|subsequent to|as of|as from)
    |(?:commenc|begin|start|effective|count|calculat|measur)\w*(?: (?:on|upon|from|as of|with|at))?)
    (?: and including)? (?=\S)
""")


def on_day(said: Statement, day: Day) -> Ending:
    if day.value is None:
        return Ending(Limit.EVENT if day.name else Limit.HIDDEN, said.cite())
    return Ending(Limit.DATE, said.cite(), day)
