"""What the states of a cell are called, on every page."""

from veridict.service.board.briefs import CellState

STATES = {
    CellState.FOUND: "Found",
    CellState.NOT_FOUND: "Not found",
    CellState.UNSETTLED: "Unsettled",
    CellState.CORRECTED: "Corrected",
    CellState.UNREADABLE: "Unreadable",
}
