"""The documents that a question names: by a party, by title or by file name."""

import json
import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import PurePosixPath

from veridict.analysis.jury.shipped import TOKENIZER
from veridict.answers.analysing.wording import (
    ABBREVIATIONS,
    ASKING,
    AUXILIARY,
    DETERMINER,
    DOCUMENT,
    PAPER,
    PREPOSITION,
    caseless,
)
from veridict.answers.collection import Entry
from veridict.deal.names import first_word
from veridict.documents.model import Span

_WORD = re.compile(r"[^\W_]+")
_SMALL_WORD = rf"(?:{PREPOSITION}|{DETERMINER}|{AUXILIARY}|{ASKING}|(?:and|or|than|vs|versus)\b)"
_DESCRIBED = caseless(rf"""
    (?<![\w'-])(?:(?P<locating>in|under|per|according to|from) )?(?:(?P<article>the|our|this) )?
    (?P<name>(?:(?!{_SMALL_WORD})[\w&.'-]+ ){{0,4}}?(?:(?P<document>{DOCUMENT})|{PAPER})
    (?: (?:{DOCUMENT}))?(?P<number> (?:no\.? ?|#)?\d[\d-]*\b(?! days| months| years))?
    (?P<party> with (?:the )?[\w-]+(?: (?-i:[A-Z])[\w-]+){{0,3}})?)
""")
_TWO_NAMES = caseless(r"""
    \bthe (?P<one>[\w-]+(?: [\w-]+)?) and (?P<other>[\w-]+(?: [\w-]+)?)[ ]
    (?P<noun>agreement|contract|lease|invoice)s\b
""")
_LOCATING = caseless(r"\b(?:in|under|per|according to|from) (?:the )?$")
_GENERIC = frozenset({"agreement", "contract", "document", "file", "with", "the", "no", "s"})


@dataclass(frozen=True, slots=True)
class Mention:
    span: Span
    """With its article, and any "in" or "under" before that."""
    name: str
    ids: frozenset[str]
    stand_in: str
    """What takes its place once the search is held to those documents."""


def mentions_in(text: str, entries: Sequence[Entry]) -> list[Mention]:
    """In order. A name that fits most of the documents, as the target's does, names none."""
    if len(entries) < 2:
        return []
    found: list[Mention] = []
    for mention in (*_files(text, entries), *_described(text, entries), *_parties(text, entries)):
        if not any(mention.span.overlaps(other.span) for other in found):
            found.append(mention)
    return sorted(found, key=lambda mention: mention.span)


def spelt_out(text: str, entries: Sequence[Entry]) -> str:
    """ "the Acme and Zenith contracts" as "the Acme contract and the Zenith contract"."""

    def apart(pair: re.Match[str]) -> str:
        both = f"the {pair['one']} {pair['noun']} and the {pair['other']} {pair['noun']}"
        return both if len(mentions_in(both, entries)) == 2 else pair[0]

    return _TWO_NAMES.sub(apart, text)


def located(text: str, entries: Sequence[Entry]) -> tuple[str, tuple[str, ...]]:
    """The text without the names of documents, and the ids of those documents."""
    mentions = mentions_in(text, entries)
    if not mentions:
        return text, ()
    rest = text
    for mention in reversed(mentions):
        rest = rest[: mention.span.start] + mention.stand_in + rest[mention.span.end :]
    rest = re.sub(r" (?=[?,.](?: |$))", "", " ".join(rest.split())).lstrip(",: ")
    ids = frozenset.union(*(mention.ids for mention in mentions))
    return rest if _WORD.search(rest) else text, in_order(ids, entries)


def unknown_names(text: str, entries: Sequence[Entry], unread: Sequence[str]) -> list[str]:
    """For a text that names none of the entries: the proper names that it gives to a document,
    and any that it shares with the path of an unread file."""
    if len(entries) + len(unread) < 2:
        return []
    described = [Span(*m.span("name")) for m in _DESCRIBED.finditer(text) if m["document"]]
    is_cased = not (text.istitle() or text.isupper())
    names = []
    for word in _WORD.finditer(text):
        key = "".join(_words(word[0]))
        is_proper = is_cased and word.start() and word[0].istitle() and not _is_kind(word[0])
        if is_proper and any(span.contains(Span(*word.span())) for span in described):
            names.append(word[0])
        elif _is_rare(key) and is_named_in([key], " ".join(PurePosixPath(p).stem for p in unread)):
            names += [word[0]] * bool(is_proper or described)
    return names


def is_named_in(names: Sequence[str], text: str) -> bool:
    return not set(_words(" ".join(names))).isdisjoint(_words(text))


def in_order(ids: frozenset[str], entries: Sequence[Entry]) -> tuple[str, ...]:
    return tuple(entry.id for entry in entries if entry.id in ids)


def of_kind(noun: str, entries: Sequence[Entry]) -> list[Entry]:
    """The documents that are, say, invoices, by their titles or file names."""
    return [entry for entry in entries if noun.lower() in _labels(entry)]


def _files(text: str, entries: Sequence[Entry]) -> Iterator[Mention]:
    lower = text.lower()
    for entry in sorted(entries, key=lambda entry: -len(entry.path)):
        file = PurePosixPath(entry.path)
        # A stem is a name only if it could not be ordinary words.
        stems = [file.stem] if re.search(r"[a-z]_|_[a-z]|[a-z]\d", file.stem.lower()) else []
        for name in (entry.path, file.name, *stems):
            if name.lower() not in lower:
                continue
            if named := re.search(rf"(?i)(?<![\w/-])\"?{re.escape(name)}\"?(?![\w-])", text):
                same = [e.id for e in entries if name in e.path and e.path.endswith(file.name)]
                locating = _LOCATING.search(text, 0, named.start())
                span = Span((locating or named).start(), named.end())
                yield Mention(span, name, frozenset(same), "" if locating else "the document")
                break


def _described(text: str, entries: Sequence[Entry]) -> Iterator[Mention]:
    """Such as "the lease", "the Alder MSA" and "invoice 17"."""
    position = 0
    while found := _DESCRIBED.search(text, position):
        words = [word for word in _words(found["name"]) if word not in _GENERIC]
        fitting = [entry for entry in entries if all(_fits(word, entry) for word in words)]
        named = any(_is_rare(word) for word in words if not _is_kind(word))
        if not fitting and found["document"] and named:
            proper = [word for word in words if not re.fullmatch(DOCUMENT, word)]
            fitting = [entry for entry in entries if all(_fits(word, entry) for word in proper)]
        meant = found["number"] or named or (found["article"] and found["document"])
        if not (words and fitting and (meant or found["locating"])):
            position = text.find(" ", found.start()) + 1 or len(text)
            continue
        position = found.end()
        ids = _with_families(fitting) if found["document"] else frozenset(e.id for e in fitting)
        if len(ids) < len(entries):
            noun = next(w for w in reversed(found["name"].split()) if _is_kind(w)).lower()
            kept = "agreement" if noun in ABBREVIATIONS else noun
            stand_in = "" if found["locating"] else f"the {kept}"
            yield Mention(Span(*found.span()), found["name"], ids, stand_in)


def _parties(text: str, entries: Sequence[Entry]) -> Iterator[Mention]:
    """Minutes and ledgers have no parties, and may speak of any, so they stay in the search."""
    partyless = frozenset(entry.id for entry in entries if not entry.parties)
    for word in _WORD.finditer(text):
        key = "".join(_words(word[0]))
        fitting = [entry for entry in entries if key in _first_words(entry)]
        if not fitting and word.start() and word[0].istitle() and _is_rare(key):
            fitting = [e for e in entries if key in _words(" ".join(e.parties))]
        if not fitting:
            continue
        after = "".join(_words(text[word.end() :])[:1])
        in_full = [e for e in fitting if any([key, after] == _words(p)[:2] for p in e.parties)]
        ids = _with_families(in_full or fitting)
        is_common = len(ids) > max(2, (len(entries) - len(partyless)) / 2)
        if (in_full or _is_rare(key)) and not is_common and len(ids | partyless) < len(entries):
            yield Mention(Span(*word.span()), word[0], ids | partyless, word[0])


def _with_families(entries: Sequence[Entry]) -> frozenset[str]:
    return frozenset(member for entry in entries for member in (entry.id, *entry.family))


def _is_kind(word: str) -> bool:
    return re.search(f"(?i){DOCUMENT}|{PAPER}", word) is not None


def _fits(word: str, entry: Entry) -> bool:
    if word in _labels(entry) or word in _party_words(entry):
        return True
    in_full = ABBREVIATIONS.get(word)
    return bool(in_full and re.search(in_full, " ".join(_words(entry.title or ""))))


def _words(text: str) -> list[str]:
    letters = unicodedata.normalize("NFKD", text.casefold())
    return _WORD.findall("".join(c for c in letters if not unicodedata.combining(c)))


@lru_cache(8192)
def _labels(entry: Entry) -> frozenset[str]:
    return frozenset(_words(f"{entry.title or ''} {PurePosixPath(entry.path).stem}"))


@lru_cache(8192)
def _party_words(entry: Entry) -> frozenset[str]:
    """With the name of its folder, which is often that of a party."""
    return frozenset(_words(" ".join((*entry.parties, PurePosixPath(entry.path).parent.name))))


@lru_cache(8192)
def _first_words(entry: Entry) -> frozenset[str]:
    return frozenset(map(first_word, entry.parties))


def _is_rare(word: str) -> bool:
    """Whether it is no everyday word, as the first of "General Mills" is."""
    return word.isalpha() and len(word) > 2 and word not in _everyday_words()


@cache
def _everyday_words() -> frozenset[str]:
    return frozenset(json.loads(TOKENIZER.read_bytes())["model"]["vocab"])
