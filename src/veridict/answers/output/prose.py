"""The words of an answer that code adds to its claims: citations, limits and advice."""

from collections.abc import Sequence

from veridict.answers.collection import Source
from veridict.answers.draft import Basis, Claim
from veridict.answers.evidence import Excerpt
from veridict.answers.holodata import Ambiguity, Certainty, Standing
from veridict.answers.verifying.dossier import Dossier, place, support_of
from veridict.documents.model import FlagKind, PageSource

NOT_READ = "Not read, so not searched: "

_MOST_NAMED = 5
_MOST_WORDS = 12
_HOW = {
    Basis.STATED: "is stated in the words quoted",
    Basis.INFERRED: "is read from the words quoted, which do not state it in so many words",
    Basis.CALCULATED: "was worked out in code from the figures quoted",
}


def citation(excerpts: Sequence[Excerpt], dossier: Dossier) -> str:
    """A document is named once, and only where there are several or nothing else to cite."""
    by_path: dict[str, dict[str, None]] = {}
    for excerpt in excerpts:
        by_path.setdefault(excerpt.source.entry.path, {})[place(excerpt.section, excerpt.page)] = (
            None
        )
    cited = []
    for path, places in by_path.items():
        where = "; ".join(filter(None, places))
        is_named = not where or len(dossier.collection.entries) > 1
        cited.append(", ".join(filter(None, [path if is_named else "", where])))
    return "; ".join(cited)


def certainty_line(certainty: Certainty, completeness: float) -> str:
    return f"(Certainty: {certainty.upper()} | Completeness: {completeness:.0%})"


def statements(dossier: Dossier) -> list[str]:
    """Each claim with its citations; or, if there is none, what was searched in vain."""
    if dossier.draft.claims:
        return [_cited(claim, dossier) for claim in dossier.draft.claims]
    if dossier.withheld:
        return ["No answer could be verified."]
    return ["Not found.", *searched(dossier)]


def limits(dossier: Dossier) -> list[str]:
    """What the answer leaves out, a sentence each."""
    draft, parts = dossier.draft, dossier.question.parts
    said = list(draft.gaps)
    if draft.claims and not draft.gaps:
        said += [f"No answer was found to: {parts[index].text}" for index in dossier.unanswered]
    if dossier.without_figure:
        said.append("No single figure or date could be read from these words.")
    if dossier.withheld:
        was = "was" if dossier.withheld == 1 else "were"
        count = _counted(dossier.withheld, "statement")
        said.append(f"{count} failed a check against the source and {was} withheld.")
    return said


def searched(dossier: Dossier) -> list[str]:
    if not dossier.gathered:
        return [f"Searched {_counted(len(dossier.collection.entries), 'document')}."]
    widest = max(dossier.gathered, key=lambda gathered: gathered.passages)
    entries = dossier.collection.entries
    where = entries[0].path if len(entries) == 1 else _counted(widest.documents, "document")
    words = list(dict.fromkeys(word for gathered in dossier.gathered for word in gathered.words))
    sought = f" for: {', '.join(words[:_MOST_WORDS])}" if words else ""
    return [f"Searched {_counted(widest.passages, 'passage')} of {where}{sought}."]


def unread(dossier: Dossier) -> list[str]:
    """The files and pages for which the answer cannot speak."""
    files = [f"{file.path} ({file.reason.rstrip('.')})" for file in dossier.collection.unread]
    pages = filter(None, map(_unread_part, _sources(dossier)))
    names = [*files, *pages]
    return [f"{NOT_READ}{_listed(names)}."] if names else []


def reasoning(dossier: Dossier, notes: Sequence[str]) -> str:
    claims = dossier.draft.claims
    if survey := dossier.draft.survey:
        how = [f"Every contract was considered. Understood as: {survey.understood_as.rstrip('.')}."]
    elif claims:
        bases = " and in part ".join(dict.fromkeys(_HOW[claim.basis] for claim in claims))
        how = [*searched(dossier), f"The answer {bases}."]
    else:
        how = [*searched(dossier), *([] if dossier.withheld else ["No passage answers."])]
    if any(claim.by_model for claim in claims):
        how.append("A language model worded it, and code checked it against the quotes.")
    if dossier.stood_in:
        how.append("A language model's wording failed a check, so the built-in reading is shown.")
    return " ".join([*how, *notes, *limits(dossier), *unread(dossier)])


def inference_chain(dossier: Dossier) -> tuple[str, ...]:
    steps = [*(() if dossier.draft.survey else searched(dossier)), *dossier.draft.steps]
    if not dossier.draft.claims:
        steps.append("Nothing that was found could be given as an answer.")
    elif not dossier.draft.steps:
        steps += [
            f"The best support is at {citation(claim.support[:1], dossier)}: the answer "
            f"{_HOW[claim.basis]}."
            for claim in dossier.draft.claims
            if claim.support
        ]
    steps = steps or searched(dossier)
    return tuple(f"Step {number}: {step}" for number, step in enumerate(steps, start=1))


def suggestions(
    dossier: Dossier, missing: Sequence[str], doubt: Ambiguity, is_contradicted: bool
) -> list[str]:
    """What to do about whatever the answer lacks. `missing` are the places referred to in vain."""
    draft, advice = dossier.draft, []
    if dossier.withheld:
        advice.append("Read the quoted passages yourself, or ask about one point at a time.")
    elif not draft.claims:
        advice.append("Ask again in the words that the document would use, or name its section.")
    elif dossier.unanswered:
        parts = dossier.question.parts
        advice += [f"Ask by itself, in other words: {parts[i].text}" for i in dossier.unanswered]
    elif (draft.gaps and not draft.survey) or dossier.without_figure:
        advice.append("Check whether a schedule or another document gives what is missing.")
    rows = draft.survey.rows if draft.survey else ()
    if undecided := [row.path for row in rows if row.standing is Standing.UNDECIDED]:
        advice.append(f"Read the contracts that could not be decided: {_listed(undecided)}.")
    if (advice and unread(dossier)) or any(row.standing is Standing.UNREAD for row in rows):
        advice.append("Get readable copies of what was not read, and ask again.")
    if draft.survey and draft.gaps and not advice:
        advice.append("Check how the question was understood, and ask for one thing at a time.")
    if missing:
        advice.append(f"Get what is referred to but missing: {_listed([*dict.fromkeys(missing)])}.")
    if is_contradicted:
        advice.append("Read both statements, and any clause on the order of precedence.")
    if doubt.type == "multiple_interpretations":
        advice.append("Name the document or the measure that you mean.")
    return advice


def _cited(claim: Claim, dossier: Dossier) -> str:
    if dossier.draft.survey or not support_of(claim):
        return claim.text
    cited = support_of(claim) if claim.by_model or claim.calculations else claim.support[:1]
    return f"{claim.text} [{citation(cited, dossier)}]"


def _sources(dossier: Dossier) -> list[Source]:
    """The documents that the search came near. To open all would take too long in a large room."""
    near = [excerpt.source for gathered in dossier.gathered for excerpt in gathered.excerpts]
    if len(entries := dossier.collection.entries) <= _MOST_NAMED:
        near += [dossier.collection.source(entry.id) for entry in entries]
    return list({source.entry.id: source for source in near}.values())


def _unread_part(source: Source) -> str | None:
    document = source.document
    flagged = (flag.pages for flag in document.flags if flag.kind is FlagKind.UNREAD_PAGES)
    pages = {page.number for page in document.pages if page.source is PageSource.UNREAD}
    if numbers := sorted(pages.union(*flagged)):
        word = "page" if len(numbers) == 1 else "pages"
        return f"{word} {_listed([str(number) for number in numbers], ', ')} of {source.entry.path}"
    return f"part of {source.entry.path}" if document.has_flag(FlagKind.UNREAD_PAGES) else None


def _listed(names: Sequence[str], joint: str = "; ") -> str:
    more = len(names) - _MOST_NAMED
    return joint.join(names[:_MOST_NAMED]) + (f" and {more:,} more" if more > 0 else "")


def _counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"
