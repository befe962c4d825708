"""A provision's terms in a few plain words, for a cell of the chart."""

from collections.abc import Callable, Mapping
from typing import Any

Values = Mapping[str, Any]
"""Terms as read, or as they come back from JSON, with lists in place of tuples."""

_WORDS = {
    "asset_sale": "asset sale",
    "death_or_injury": "death or injury",
    "ip_infringement": "IP infringement",
    "payment": "payment obligations",
    "sole_discretion": "sole discretion",
    "not_unreasonably_withheld": "not to be unreasonably withheld",
    "acquirer_is_competitor": "if the acquirer is a competitor",
    "double_trigger": "after a second trigger",
}


def describe(provision: str, values: Values) -> str:
    """Such as "Customer may terminate within 60 days". Empty when there is nothing to say."""
    if provision not in _DESCRIBERS or not any(v not in (None, (), []) for v in values.values()):
        return ""
    text = "; ".join(part for part in _DESCRIBERS[provision](values) if part)
    return text[:1].upper() + text[1:] if text.split(" ")[0].islower() else text


def _listed(names: Any, joint: str = "and") -> str:
    *rest, last = names or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else str(last)


def _in_words(keys: Any, joint: str = "and") -> str:
    return _listed([_WORDS.get(key, key.replace("_", " ")) for key in keys or ()], joint)


def _count(number: float | None, unit: str | None) -> str:
    if number is None or unit is None:
        return ""
    unit = unit.replace("_", " ")
    return f"{number:g} {unit[:-1] if number == 1 else unit}"


def _months(months: float | None) -> str:
    whole_years = months is not None and months > 12 and months % 12 == 0
    return _count(months / 12, "years") if months and whole_years else _count(months, "months")


def _notice(period: str) -> str:
    return f"{period}{'’' if period.endswith('s') else '’s'} notice" if period else ""


def _money(amount: float | None, currency: str | None) -> str:
    if amount is None:
        return ""
    return f"{currency or ''} {amount:,.{0 if amount == int(amount) else 2}f}".strip()


def _if(value: object, template: str) -> str:
    return template.format(value) if value else ""


def _assignment(v: Values) -> list[str]:
    period = v.get("notice_period") or _count(v.get("notice_days"), "days")
    later = v.get("notice_timing") == "later"
    notice = _if(period, "notice within {}") if later else _notice(period)
    if v.get("consent_required") is False:
        return ["no consent needed to assign", notice]
    bound = v.get("bound") or ()
    rule = f"{_listed(bound)} {'need' if len(bound) > 1 else 'needs'} consent to assign"
    if v.get("outright_ban"):
        rule = f"{_listed(bound)} may not assign" if bound else "no assignment"
    elif not bound:
        rule = "assignment needs consent"
    holders = v.get("exception_holders") or ()
    whose = f" ({_listed(holders)} only)" if 0 < len(holders) < len(bound) else ""
    return [
        rule + _if(_WORDS.get(v.get("consent_standard") or ""), " ({})"),
        _if(v.get("covers_operation_of_law"), "covers operation of law"),
        _if(_in_words(v.get("exceptions"), "or"), "exception for {}") + whose,
        notice,
    ]


def _control(v: Values) -> list[str]:
    holder = v.get("holder") or "the other party"
    subject = _listed(v.get("subject"), "or")
    period = v.get("period") or _count(v.get("days"), "days")
    on_notice = v.get("days_meaning") == "notice_period"
    ahead = v.get("notice_timing") == "prior"
    effects = {
        "consent": f"needs {holder}’s consent",
        "termination_right": f"{holder} may terminate"
        + (_if(_notice(period), " on {}") if on_notice else _if(period, " within {}")),
        "notice": f"notice to {holder}" + _if(period, " {} before" if ahead else " within {}"),
        "payment": f"payment to {holder}",
        "none": "no consent or termination right",
    }
    effect = effects.get(v.get("effect") or "", "effect unclear")
    if v.get("automatic_termination"):
        effect = "ends automatically"
    threshold = _if(v.get("threshold_percent"), " ({:g}%)")
    event = f"on a change of control of {subject}{threshold}: " if subject else ""
    return [event + effect + _if(_WORDS.get(v.get("condition") or ""), " {}")]


def _cap(v: Values) -> list[str]:
    whose = _if(_listed(v.get("protects")), " for {}")
    amount = _money(v.get("amount"), v.get("currency"))
    fees = _if(_months(v.get("fee_months")), "{} of fees") or "the fees"
    if v.get("fee_percent") not in (None, 100):
        fees = f"{v['fee_percent']:g}% of {fees}"
    if v.get("price_percent"):
        fees = f"{v['price_percent']:g}% of the price"
    limits = {
        "fixed": f"capped at {amount or 'a fixed sum'}",
        "fees": f"capped at {fees}",
        "greater_of": f"capped at the greater of {amount or 'a sum'} and {fees}",
        "lesser_of": f"capped at the lesser of {amount or 'a sum'} and {fees}",
        "exclusion_only": "no cap, but some kinds of loss excluded",
        "redacted": "capped at a redacted figure",
    }
    return [
        limits.get(v.get("basis") or "", "liability limited") + whose,
        _if(_money(v.get("super_cap_amount"), v.get("currency")), "higher cap of {}"),
        _if(_in_words(v.get("carve_outs")), "does not apply to {}"),
    ]


def _convenience(v: Values) -> list[str]:
    notice = _notice(_count(v.get("notice"), v.get("notice_unit")))
    return [
        f"{_listed(v.get('holders'), 'or') or 'a party'} may terminate"
        + _if(notice, " on {}")
        + _if(_months(v.get("lockout_months")), " after the first {}"),
        _if(v.get("fee_payable"), "fee payable"),
    ]


def _renewal(v: Values) -> list[str]:
    length = _if(_months(v.get("renewal_months")), " for {}")
    who = _listed(v.get("notice_by"), "or")
    notice = _notice(v.get("notice_period") or _count(v.get("notice_days"), "days"))
    if v.get("automatic"):
        unless = f" unless {who or 'a party'} gives {notice or 'notice'}" if who or notice else ""
        return [f"renews automatically{length}{unless}"]
    if v.get("by_agreement"):
        return [f"renews{length} by agreement"]
    return [(f"{who} may renew" if who else "renewable") + length + _if(notice, " on {}")]


def _binds(v: Values) -> list[str]:
    return [
        _if(_listed(v.get("bound")), "binds {}") + _if(v.get("beneficiary"), " in favour of {}"),
        _if(v.get("binds_affiliates"), "reaches affiliates"),
        _if(_months(v.get("tail_months")), "lasts {} after the term"),
    ]


def _law(v: Values) -> list[str]:
    forum = _if(v.get("forum"), "courts of {}")
    if v.get("arbitration"):
        forum = "arbitration" + _if(v.get("forum"), " in {}")
    return [_if(v.get("law"), "{} law"), forum]


def _indemnity(v: Values) -> list[str]:
    basket = _money(v.get("basket_amount"), v.get("currency"))
    return [
        _if(_listed(v.get("indemnitors")), "given by {}"),
        _if(v.get("third_party_only"), "third-party claims only"),
        _if(v.get("basket_type"), "{} basket" + _if(basket, " of {}")),
    ]


_DESCRIBERS: dict[str, Callable[[Values], list[str]]] = {
    "anti_assignment": _assignment,
    "change_of_control": _control,
    "cap_on_liability": _cap,
    "termination_for_convenience": _convenience,
    "renewal_term": _renewal,
    "exclusivity": _binds,
    "non_compete": _binds,
    "most_favored_nation": _binds,
    "governing_law": _law,
    "indemnity": _indemnity,
}
