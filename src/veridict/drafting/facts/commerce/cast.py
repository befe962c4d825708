"""The names by which the sources call the parties."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from veridict.analysis.facts.names import is_company, name_key
from veridict.drafting.bundle import Source
from veridict.drafting.facts.commerce.words import cue, says
from veridict.drafting.records.brief import Party, Side

_FORM = re.compile(
    r"(?i)(?:,? (?:& )?(?:inc|incorporated|l\.?l\.?c|l\.?l\.?p|l\.?p|ltd|limited|corp|corporation"
    r"|co|company|p\.?c|pllc|plc|gmbh|n\.a|jr|sr|ii|iii)\b\.?)+$"
)
_DEFINED = re.compile(r"""\((?:[a-z, ]{0,30})["“]?([A-Z][\w ]{1,24}?)["”]?(?: or [^)]{1,30})?\)""")
_NOT_A_PARTY = re.compile(r"(?i)agreement|date|note|premises|goods|services|part(?:y|ies)|work")
_FIRST_NAME = re.compile(r"\b(?!Defendant|Plaintiff|Then|But|And|When)[A-Z][a-z]+ $")
_COMMON = re.compile(
    r"(?i)(?:north|south|east|west)(?:ern)?|new|first|american|united|national|pacific|golden|blue"
    r"|red|green|big|san|santa|los|bay|general|california|great|high|\w{1,2}|\d+"
)


@dataclass(frozen=True, slots=True)
class Mention:
    start: int
    end: int
    party: Party


class Cast:
    def __init__(self, parties: Sequence[Party], terms: Mapping[str, Party] | None = None) -> None:
        self.parties = tuple(parties)
        self.terms = dict(terms or {})
        """What a contract defines, such as "Buyer"."""
        names = [(name, party) for party in parties for name in self._names(party)]
        names += [
            (rf"(?:[Tt]he )?(?:{re.escape(t)}|{re.escape(t.upper())})", p)
            for t, p in self.terms.items()
        ]
        names.sort(key=lambda pair: -len(pair[0]))
        self._owners = [party for _, party in names]
        self._pattern = re.compile(
            rf"(?<![\w@.])(?:{'|'.join(f'({n})' for n, _ in names)})(?![\w@])"
        )

    def mentions(self, text: str) -> list[Mention]:
        found = []
        for each in self._pattern.finditer(text):
            party = self._owners[(each.lastindex or 1) - 1]
            is_surname = party.name.endswith(f" {each[0]}")
            if not (
                is_surname and _FIRST_NAME.search(text[max(0, each.start() - 20) : each.start()])
            ):
                found.append(Mention(*each.span(), party))
        return found

    def named(self, name: str | None) -> Party | None:
        return next((p for p in self.parties if name and name_key(p.name) == name_key(name)), None)

    def opposite(self, party: Party | None) -> Party | None:
        if party is None or party.side is Side.OTHER:
            return None
        return next((p for p in self.parties if p.side not in (party.side, Side.OTHER)), None)

    def short_name(self, party: Party) -> str:
        """A place name, such as "Orrin Vale", is kept whole."""
        short = self._shortest(party)
        following = party.name.removeprefix(f"{short} ").split()[0].rstrip(",")
        is_place = cue("place_name").fullmatch(following) and not is_individual(party.name)
        return f"{short} {following}" if is_place and short != party.name else short

    def _shortest(self, party: Party) -> str:
        """The fewest words that tell it from the other parties."""
        words = re.sub("(?i)^the ", "", stem(party.name)).split()
        others = [other.name.replace(",", "").split() for other in self.parties if other != party]
        if is_individual(party.name):
            return party.name if any(words[-1] in other for other in others) else words[-1]
        for count in range(1, len(words) + 1):
            head = words[:count]
            is_open = head[-1] in ("&", "and", "of") or words[count : count + 1] == ["&"]
            is_weak = count == 1 and _COMMON.fullmatch(head[0])
            if not (is_open or is_weak or any(set(head) <= set(other) for other in others)):
                return " ".join(head).rstrip(",")
        return party.name

    def within(self, source: Source) -> "Cast":
        """With the terms that this source defines."""
        return Cast(self.parties, self.terms | dict(self._defined(source)))

    def _defined(self, source: Source) -> Iterator[tuple[str, Party]]:
        text = source.document.text[:6000]
        found = Cast(self.parties).mentions(text)
        for at, mention in enumerate(found):
            label = text[text.rfind("\n", 0, max(0, mention.start - 1)) + 1 : mention.start]
            label = label.rstrip().removesuffix(":").rpartition("\t")[2].strip()
            if cue("payer_role").fullmatch(label) or cue("payee_role").fullmatch(label):
                yield label.title(), mention.party
            end = found[at + 1].start if at + 1 < len(found) else len(text)
            term = _DEFINED.search(
                text[mention.end : min(end, mention.end + 250)].partition("\n")[0]
            )
            if term and not _NOT_A_PARTY.search(term[1]):
                yield term[1], mention.party
        for each in source.facts.parties:
            if each.role and (party := self.named(each.name)):
                yield each.role, party

    def _names(self, party: Party) -> Iterator[str]:
        words = re.findall(r"[^\s,.]+", party.name)
        yield (
            "(?i:"
            + r"[,. ]{1,3}".join(map(re.escape, words))
            + r")"
            + r"\.?" * party.name.endswith(".")
        )
        yield f"(?i:{re.escape(stem(party.name))})"
        yield re.escape(self.short_name(party))
        short = re.escape(self._shortest(party))
        if is_individual(party.name):
            yield rf"(?:Mr|Mrs|Ms|Dr)\.? {short}"
            yield short
        else:
            yield f"{short}|{short.upper()}"


def stem(name: str) -> str:
    """Without "Inc." and the like."""
    return _FORM.sub("", name) or name


def is_individual(name: str) -> bool:
    return not is_company(name) and not says("organisation", name) and 1 < len(name.split()) < 5
