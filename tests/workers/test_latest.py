"""The desk's worker: a new job cancels the old one, whose parts are never taken for the new one's."""

import os
from contextlib import closing
from functools import partial

from loopdeck.workers.latest import Latest


def endless():
    yield {"process": os.getpid()}
    while True:
        pass


def brief(word):
    yield {"word": word, "process": os.getpid()}


def dying():
    yield os._exit(1)


def all_parts(worker, key, job):
    worker.start(key, job)
    while not (found := worker.watch(key, job, 99, 60))[1]:
        pass
    return found[0]


def test_a_new_job_stops_an_endless_one_in_the_same_process():
    with closing(Latest()) as worker:
        for word in ("one", "two"):
            (first,), is_done = worker.watch("endless", endless, 0, 60)
            assert not is_done
            assert worker.watch(word, partial(brief, word), 0, 0) == ([], False)  # watching cancels nothing
            assert all_parts(worker, word, partial(brief, word)) == [{"word": word, **first}]
        assert "died" in all_parts(worker, "dying", dying)[0]["error"]
        assert all_parts(worker, "after", partial(brief, "after"))[0]["word"] == "after"
