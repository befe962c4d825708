"""The queues of a server's workers, on a real engine."""

import base64
import pickle
import sqlite3
from contextlib import closing, nullcontext

from tests.support.processes import eventually
from veridict.jobs.engine import engine_in_file
from veridict.jobs.queues import Turn, serving_queues


def test_a_turn_runs_once_keeps_no_words_of_an_error_and_is_pruned(tmp_path):
    ran, database, turn = [], tmp_path / "jobs.db", Turn("task", 1)

    def quote():
        raise ValueError("the words of a contract")

    def holding(task_id, number):
        ran.append((task_id, number))
        return nullcontext({"quote": quote, "never": lambda: ran.append("never")})

    def stored():
        with closing(sqlite3.connect(database)) as connection:
            return "\n".join(connection.iterdump())

    with serving_queues(engine_in_file(database), "worker", holding, lambda: 0) as queues:
        queues.set_places({"documents": 1})
        for _ in range(2):
            queues.put("documents", turn, priority=1)
        eventually(lambda: queues.lost([turn]))
        queues.prune(older_than=3600)
        assert turn.workflow_id in stored()
        assert "words of a contract" not in stored()
        queues.prune(older_than=0)
        assert turn.workflow_id not in stored()
    assert ran == [("task", 1)]


def test_a_workspace_from_someone_else_cannot_have_the_engine_run_its_code(tmp_path):
    database, turn, proof = tmp_path / "jobs.db", Turn("task", 1), tmp_path / "ran"

    class Payload:
        def __reduce__(self):
            return proof.touch, ()

    def serving():
        return serving_queues(engine_in_file(database), "worker", None, lambda: 0)

    with serving() as queues:
        queues.put("documents", turn, priority=1)
    with closing(sqlite3.connect(database)) as connection, connection:
        pickled = base64.b64encode(pickle.dumps(Payload())).decode()
        connection.execute("UPDATE workflow_status SET serialization = 'py_pickle'")
        assert connection.execute("UPDATE workflow_input SET inputs = ?", [pickled]).rowcount
    with serving() as queues:
        queues.set_places({"documents": 1})
        eventually(lambda: proof.exists() or queues.lost([turn]), seconds=20)
    assert not proof.exists()
