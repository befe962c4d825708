"""People's names, where the text marks them as such. There is no list of names."""

import re
from collections.abc import Iterator

from veridict.masking.cues import any_of, listed
from veridict.masking.items import Item, Kind, item_at

_MOST_WORDS = 6
_REACH = 120
_SPELT = r"(?:[^\W\d_]\.){1,3}|(?:Jr|Sr|JR|SR)\b\.?|[^\W\d_]++(?:['’-](?!s\b)[^\W\d_]++){0,3}"
_WORD = re.compile(rf"(?P<word>{_SPELT})(?![\d@])(?P<gap>[ \xa0]{{0,2}})")
_TITLE = rf"(?-i:{any_of('titles')}|\b(?:MR|MRS|MS|DR)(?=\.))\.?\s{{1,2}}"
_LEAD = re.compile(rf"(?:[\s_*\"“]|/s/){{0,200}}+(?:{_TITLE})?", re.IGNORECASE)

_BEFORE_ANY_NAME = re.compile(
    rf"(?P<title>{_TITLE})|/s/|^{any_of('greetings')}|{any_of('closings')}[,.!]?[ \t]*+$"
    rf"|{any_of('closings')}(?<!best)(?<!thanks)(?<!you),",
    re.IGNORECASE | re.MULTILINE,
)
_BEFORE_A_FULL_NAME = re.compile(
    rf"(?P<thing>{any_of('things_named')}\s)?{any_of('labels')}\)?\.?[ \t]?:|^by\b(?=\s*+_)"
    rf"|{any_of('phrases')}[.,:]?|{any_of('offices')},|(?-i:\bI,)",
    re.IGNORECASE | re.MULTILINE,
)
_AFTER_A_FULL_NAME = re.compile(
    rf",\s{{1,2}}(?:{any_of('descriptions')}|(?:its\s|(?-i:[A-Z]\w{{1,15}}\s){{0,3}}){any_of('offices')})"
    rf"|\r?\n(?-i:[A-Z]\w{{1,15}} ){{0,3}}{any_of('offices')}(?=,|[ \t\r]*+$)"
    rf"|\s(?:is|was)\s{any_of('descriptions')}"
    rf"|\s?\((?:the\s|hereinafter\s)?[\"“]{any_of('personal_roles')}[\"”]"
    r"|\s?[<( ][\w.+-]{1,64}+@",
    re.IGNORECASE | re.MULTILINE,
)
_FORM = rf",?[ \xa0]{{1,2}}(?i:{any_of('legal_forms', 'organisations')})|\s?&"
_ORGANISATION = re.compile(_FORM)
_ORGANISATION_SOON = re.compile(rf"(?:['’][sS])?(?:[ \xa0][A-Z][\w-]{{0,20}}+){{0,3}}(?:{_FORM})")
_AND = re.compile(r"\s(?:and|or)\s")
_OF_A_PERSON_ONLY = re.compile("/s/|att", re.IGNORECASE)
_COMPANY = re.compile(
    rf"\b(?=([A-Z]\w{{1,30}}+\s{{1,3}}[A-Z]\w{{1,30}}+),?\s{{1,3}}(?i:{any_of('legal_forms')}))"
)
_SURNAME_FIRST = re.compile(r"\b[A-Z][\w'’-]{1,30}, [A-Z][\w'’-]{1,30}(?: [A-Z]\.?)?(?=\"? ?<)")
_HOUSE_NUMBER = re.compile(r"\b\d{1,6} (?:[A-Z][\w.]{0,20} ){1,3}\Z")


def people_in(text: str) -> Iterator[Item]:
    for cue in _BEFORE_ANY_NAME.finditer(text):
        is_street = cue["title"] and _HOUSE_NUMBER.search(
            text, max(0, cue.start() - 60), cue.start()
        )
        if not is_street:
            yield from _name_after(text, cue, fewest=1)
    companies = {tuple(name.casefold().split()) for name in _COMPANY.findall(text)}

    def is_no_company(name: Item) -> bool:
        return tuple(name.words.casefold().split()[-2:]) not in companies

    for cue in _BEFORE_A_FULL_NAME.finditer(text):
        if not cue["thing"]:
            is_sure = _OF_A_PERSON_ONLY.match(cue[0])
            for name in _name_after(text, cue, fewest=2):
                if is_sure or is_no_company(name):
                    yield name
                if is_sure and (more := _AND.match(text, name.span.end)):
                    yield from filter(is_no_company, _name_after(text, more, fewest=2))
    for cue in _AFTER_A_FULL_NAME.finditer(text):
        yield from filter(is_no_company, name_before(text, cue.start()))
    for header in _SURNAME_FIRST.finditer(text):
        yield item_at(Kind.PERSON, text, *header.span())


def is_of_a_name(word: str) -> bool:
    if not word[0].isupper():
        return word in listed("particles")
    others = listed(
        "not_names", "offices", "labels", "personal_roles", "phones", "legal_forms", "organisations"
    )
    is_initial = len(word.rstrip(".")) == 1
    return is_initial or (
        word.casefold().rstrip(".") not in others and word not in listed("titles")
    )


def is_of_an_organisation(text: str, start: int, end: int) -> bool:
    """Whether the words run on into a company's name. One alone may be some way from its end."""
    is_alone = not any(map(str.isspace, text[start:end]))
    return bool((_ORGANISATION_SOON if is_alone else _ORGANISATION).match(text, end))


def with_surname(text: str, name: Item) -> Item:
    """A first name that is known from one person may here start the name of another."""
    word = _WORD.match(text, name.span.end + 1) if text.startswith(" ", name.span.end) else None
    if name.words.istitle() and word and word["word"].istitle() and is_of_a_name(word["word"]):
        return item_at(Kind.PERSON, text, name.span.start, word.end("word"))
    return name


def name_before(text: str, end: int) -> Iterator[Item]:
    words: list[re.Match[str]] = []
    for word in reversed(list(_WORD.finditer(text, max(0, end - _REACH), end))):
        joins = word.end() == (words[0].start() if words else end)
        if not (joins and is_of_a_name(word["word"])):
            break
        words.insert(0, word)
    while words and words[0]["word"].islower():
        del words[0]
    if words and not text.endswith("& ", 0, words[0].start()):
        yield from _name(text, words, fewest=2)


def _name_after(text: str, cue: re.Match[str], fewest: int) -> Iterator[Item]:
    """Where lines were joined, a signer's name runs straight on into that of the company."""
    lead = _LEAD.match(text, cue.end())
    at = lead.end() if lead else cue.end()
    words: list[re.Match[str]] = []
    while len(words) <= _MOST_WORDS and (word := _WORD.match(text, at, at + _REACH)):
        if not is_of_a_name(word["word"]):
            break
        words.append(word)
        at = word.end()
    while words and words[-1]["word"].islower():
        del words[-1]
    if _OF_A_PERSON_ONLY.match(cue[0]) and words[2:]:
        yield from _name(text, words[:_MOST_WORDS], fewest)
    elif words and not is_of_an_organisation(text, words[0].start(), words[-1].end("word")):
        yield from _name(text, words, fewest)


def _name(text: str, words: list[re.Match[str]], fewest: int) -> Iterator[Item]:
    is_spelt_out = any(word["word"][:2].isalpha() and word["word"][1:] for word in words)
    if fewest <= len(words) <= _MOST_WORDS and is_spelt_out:
        yield item_at(Kind.PERSON, text, words[0].start(), words[-1].end("word"))
