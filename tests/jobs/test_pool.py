import math
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from tests.support import worker_tasks
from tests.support.processes import eventually, is_gone
from veridict.jobs.pool import Pool, PoolClosed
from veridict.jobs.process import TaskCrashed, TaskHung, TaskRaised


@pytest.fixture
def pool(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # Workers find the tasks only if they are not in this folder.
    with Pool(1) as pool:
        yield pool


def test_a_worker_has_one_thread_and_serves_task_after_task(pool):
    first, second = pool.run(worker_tasks.describe), pool.run(worker_tasks.describe)
    assert first["pid"] == second["pid"]
    assert first["threads"] == "1"


def test_a_worker_does_not_import_from_the_current_folder(pool, tmp_path, monkeypatch):
    (tmp_path / "pickle.py").write_text("raise SystemExit('a file of the data room was run')")
    monkeypatch.syspath_prepend("")
    assert str(tmp_path) not in pool.run(worker_tasks.describe)["path"]


@pytest.mark.parametrize(
    ("task", "failure", "page"),
    [(worker_tasks.die, TaskCrashed, 7), (worker_tasks.backtrack_for_ever, TaskHung, 2)],
)
def test_a_crash_or_a_hang_names_its_page_and_the_worker_is_replaced(pool, task, failure, page):
    before = pool.run(worker_tasks.describe)["pid"]
    with pytest.raises(failure) as caught:
        pool.run(task)
    assert caught.value.page == page
    assert is_gone(before)
    assert pool.run(worker_tasks.describe)["pid"] != before


def test_the_limit_is_on_each_page_and_not_on_the_file(pool):
    assert pool.run(worker_tasks.work_slowly) == "finished"


def test_an_exception_comes_back_without_its_message(pool, capfd):
    with pytest.raises(TaskRaised, match="ValueError") as caught:
        pool.run(worker_tasks.quote_the_document)
    assert "purchase price" not in str(caught.value) + "".join(capfd.readouterr())


def test_closing_stops_running_and_waiting_tasks_without_blaming_them(pool, tmp_path):
    pid = pool.run(worker_tasks.describe)["pid"]
    with ThreadPoolExecutor(2) as threads:
        task = partial(worker_tasks.wait_at, tmp_path / "started")
        futures = [threads.submit(pool.run, task) for _ in range(2)]
        eventually((tmp_path / "started").exists)
        pool.close()
    assert [type(future.exception()) for future in futures] == [PoolClosed, PoolClosed]
    assert is_gone(pid)


def test_a_gradual_pool_adds_a_worker_only_when_the_work_goes_on(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    marks = [tmp_path / name for name in "abc"]
    with ThreadPoolExecutor(3) as threads, Pool(3, gradual=True) as pool:
        monkeypatch.setattr("veridict.jobs.pool._WORK_THAT_EARNS_A_WORKER", math.inf)
        assert len({pool.run(worker_tasks.describe)["pid"] for _ in range(6)}) == 2
        monkeypatch.setattr("veridict.jobs.pool._WORK_THAT_EARNS_A_WORKER", 0.5)
        for mark in marks:
            threads.submit(pool.run, partial(worker_tasks.wait_at, mark))
        eventually(lambda: all(mark.exists() for mark in marks))
