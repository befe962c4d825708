"""Keeps one contract from answering for another that the room lacks, or that was not read."""

from dataclasses import replace

from veridict.answers.analysing.naming import is_named_in, unknown_names
from veridict.answers.collection import Collection, Source
from veridict.answers.evidence import Gathered


def without_strangers(gathered: Gathered, collection: Collection) -> Gathered:
    """Only a document that has the name can speak of "the Zenith agreement"."""
    if gathered.part.within:
        return gathered
    unread = [file.path for file in collection.unread]
    names = unknown_names(gathered.part.text, collection.entries, unread)
    if not names:
        return gathered
    sources = {excerpt.source for excerpt in gathered.excerpts}
    naming = {source for source in sources if _has_any(names, source)}
    meant = [path for path in unread if is_named_in(names, path)][:1]
    notes = [f"{path} may be the document meant, and it was not read." for path in meant]
    kept = tuple(excerpt for excerpt in gathered.excerpts if excerpt.source in naming)
    if not kept:
        notes = notes or [f"No document that was searched closely names {' '.join(names)}."]
    return replace(
        gathered,
        excerpts=kept,
        answered=gathered.answered and bool(kept),
        chance=gathered.chance
        if kept[:1] == gathered.excerpts[:1]
        else min([gathered.chance, *(excerpt.relevance for excerpt in kept[:1])]),
        context=tuple(excerpt for excerpt in gathered.context if excerpt.source in naming),
        notes=(*gathered.notes, *notes),
    )


def _has_any(names: list[str], source: Source) -> bool:
    return is_named_in(names, f"{source.entry.path} {source.document.text}")
