"""Reads back the checklist that a lawyer filled in."""

from collections.abc import Container, Iterator

from veridict.deal.engagement import GivenFile
from veridict.deal.sheets import HEAD_ROWS, Sheet, read_sheets, text_of
from veridict.errors import InputError

CHECK, VERDICT = "Check", "Verdict"
RIGHT, WRONG = "right", "wrong"
# "Yes" and "no" are refused: beside "Not found" they could mean either.
_MEANINGS = {RIGHT: True, "correct": True, "ok": True, WRONG: False, "incorrect": False}


def read_verdicts(file: GivenFile, checks: Container[str]) -> tuple[dict[str, bool], int]:
    """Whether each cell was right, and how many verdicts are on answers outside the sample."""
    verdicts: dict[str, bool] = {}
    for sheet in read_sheets(file):
        for number, check, word in _filled_rows(sheet):
            right = _MEANINGS.get(word.lower().rstrip("."))
            if right is None:
                raise InputError(f'{file.name}, row {number}: write "{RIGHT}" or "{WRONG}".')
            if verdicts.setdefault(check, right) is not right:
                raise InputError(f"{file.name}, row {number}: an earlier row says the opposite.")
    if not verdicts:
        raise InputError(f"{file.name} has no verdicts in columns headed {CHECK} and {VERDICT}.")
    current = {check: right for check, right in verdicts.items() if check in checks}
    return current, len(verdicts) - len(current)


def _filled_rows(sheet: Sheet) -> Iterator[tuple[int, str, str]]:
    check, verdict = CHECK.lower(), VERDICT.lower()
    headings: list[str] = []
    for number, row in enumerate(sheet.rows, start=1):
        words = [text_of(value).lower() for value in row]
        if {check, verdict} <= set(words) and (headings or number <= HEAD_ROWS):
            headings = words
        elif (cells := dict(zip(headings, words, strict=False))).get(verdict):
            yield number, cells.get(check, "").capitalize(), cells[verdict]
