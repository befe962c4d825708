from veridict.service.board.current import board_of
from veridict.service.board.ordering import ByProvision, in_order
from veridict.service.board.snapshot import Board, Concluded


def test_a_refresh_changes_only_the_decided_row_and_leaves_what_a_new_server_would_load(ana):
    by_law, family = ByProvision("governing_law"), ana.row("tarnwick.txt")["id"]
    in_order(board_of(ana.permit), by_law, None)

    ana.decide("correct", ana.cell("tarnwick.txt", "governing_law"), terms={"law": "Alaska"})
    ana.finish()

    kept = board_of(ana.permit)
    new = Board.of(Concluded(ana.permit.matter, kept.concluded.head, None), kept.log)
    assert list(kept.concluded.changed) == [family]
    assert (list(kept.rows.items()), kept.queue) == (list(new.rows.items()), new.queue)
    assert in_order(kept, by_law, None) == in_order(new, by_law, None)
    assert in_order(kept, by_law, None)[0].id == family
