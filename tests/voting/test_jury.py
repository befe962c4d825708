from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, field
from threading import Barrier

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from veridict.voting.jury import Seat, poll
from veridict.voting.tally import Ballot, Tally


@dataclass
class Scripted:
    answers: dict
    weight: float = 1.0
    heard: list = field(default_factory=list)

    def vote(self, questions):
        self.heard += questions
        values = map(self.answers.get, questions)
        return [value and Ballot("scripted", value, self.weight) for value in values]


def count(votes, k):
    [tally] = poll(["q"], [Seat(Scripted({"q": vote}), 1) for vote in votes], k)
    return tally


def test_voting_stops_once_an_answer_is_ahead_by_k():
    tally = count("abaaabbb", k=3)
    assert tally.standings() == [("a", 4), ("b", 1)]


def test_the_lead_is_over_the_nearest_rival_not_over_all_rivals():
    assert len(count("abcaac", k=2).ballots) == 5


def test_a_question_stays_undecided_when_the_jurors_run_out():
    tally = count("aab", k=3)
    assert (tally.lead, len(tally.ballots)) == (1, 3)


def test_a_costly_juror_hears_only_what_the_cheap_ones_left_open():
    cheap = Scripted({"easy": "yes"}, weight=5)
    costly = Scripted({"easy": "no", "hard": "no"}, weight=5)
    easy, hard = poll(["easy", "hard"], [Seat(cheap), Seat(costly)], k=3)
    assert costly.heard == ["hard"]
    assert (easy.standings(), hard.standings()) == ([("yes", 5)], [("no", 5)])


def test_one_trusted_juror_outweighs_two_weak_ones():
    jurors = [Scripted({"q": "a"}, 0.5), Scripted({"q": "a"}, 0.5), Scripted({"q": "b"}, 4)]
    assert poll(["q"], list(map(Seat, jurors)), k=3)[0].standings()[0] == ("b", 4)


def test_no_ballots_give_no_lead():
    assert (Tally().lead, Tally().standings()) == (0, [])


def test_k_must_be_positive():
    with pytest.raises(ValueError, match="above zero"):
        poll(["q"], [], 0)


@settings(derandomize=True, deadline=None)
@given(st.text("abc", max_size=30), st.integers(1, 5))
def test_equal_weights_stop_at_the_first_vote_that_gives_a_lead_of_k(votes, k):
    def lead(cast):
        first, second, _ = sorted((cast.count(value) for value in "abc"), reverse=True)
        return first - second

    needed = next((n for n in range(len(votes)) if lead(votes[:n]) >= k), len(votes))
    tally = count(votes, k)
    assert (len(tally.ballots), tally.lead) == (needed, lead(votes[:needed]))


def rounds_of(votes, k, weight=1):
    rounds = []

    def run(hear, places):
        rounds.append(list(places))
        return map(hear, places)

    seats = [Seat(Scripted({"q": vote.strip()} if vote.strip() else {}), weight) for vote in votes]
    poll(["q"], seats, k, run=run)
    return rounds


def test_the_first_k_votes_go_out_together_then_only_as_many_as_could_decide():
    assert rounds_of("abaaaaa", k=3) == [[0, 1, 2], [3, 4]]


def test_a_seat_that_gives_no_vote_is_made_up_for_by_the_next():
    assert rounds_of("a aaaa", k=3) == [[0, 1, 2], [3]]


def test_the_seats_of_a_round_are_heard_at_the_same_time():
    together = Barrier(3, timeout=30)

    class Waiting:
        def vote(self, questions):
            together.wait()
            return [Ballot("waiting", "a")]

    with ThreadPoolExecutor(3) as threads:
        [tally] = poll(["q"], [Seat(Waiting(), 1)] * 5, 3, run=threads.map)
    assert tally.standings() == [("a", 3)]


def test_a_poll_continues_from_the_votes_already_cast():
    opening = [Tally((Ballot("earlier", "a", 2),))]
    [tally] = poll(["q"], [Seat(Scripted({"q": "a"}), 1)] * 5, 3, opening=opening)
    assert [ballot.juror for ballot in tally.ballots] == ["earlier", "scripted"]


def test_one_answer_may_need_a_wider_lead_than_another():
    def k(question, tally):
        return 4 if tally.ballots and tally.standings()[0][0] == "absent" else 2

    seats = [Seat(Scripted({"p": "present", "q": "absent"}), 1)] * 9
    assert [tally.lead for tally in poll(["p", "q"], seats, k)] == [2, 4]
