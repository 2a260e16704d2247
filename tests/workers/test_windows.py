"""Stand-ins for what differs on Windows. A file that a viewer holds open is among the tests of lost work."""

import multiprocessing.connection
import os
import signal
from types import SimpleNamespace

import pytest
from pysat.solvers import Minisat22

from loopdeck.workers.dispatch import Workers
from support import RT


class PipeConnection(multiprocessing.connection._ConnectionBase):
    """As on Windows, an end of a pipe that is no `Connection`."""

    def __init__(self, end):
        super().__init__(end.fileno())
        self._close, self._poll = end.close, end._poll
        self._send_bytes, self._recv_bytes = end._send_bytes, end._recv_bytes


@pytest.mark.skipif(os.name == "nt", reason="no stand-in is needed")
def test_two_workers_run(monkeypatch):
    real, made = multiprocessing.connection.Pipe, []

    def pipe(duplex=True):
        ours, theirs = real(duplex)
        made.append(PipeConnection(ours))
        return made[-1], theirs

    monkeypatch.setattr(multiprocessing.connection, "Pipe", pipe)
    monkeypatch.setattr("loopdeck.workers.processes.signal", SimpleNamespace(SIGINT=signal.SIGINT))
    monkeypatch.delattr(os, "sched_getaffinity", raising=False)
    monkeypatch.setattr(os, "cpu_count", lambda: 2)
    monkeypatch.setattr("loopdeck.workers.dispatch._WORTH_SHARING", 0)
    with Workers(None) as workers:
        assert [*workers.map(pow, ((n, 2) for n in range(20)))] == [n * n for n in range(20)]
    assert len(made) == 2 and all(end.closed for end in made)


def test_a_time_limit_does_not_rest_on_a_budget_of_conflicts(cli, monkeypatch):
    """python-sat misreads a budget on Windows."""
    for budget in ("conf_budget", "prop_budget"):
        monkeypatch.setattr(Minisat22, budget, lambda *_: pytest.fail("a budget was set"))
    cli("solve", RT + "20/20/zzzz", "--count", "--timeout", 0.3, expect=3)
