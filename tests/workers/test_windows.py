"""Stand-ins for what differs on Windows. A file that a viewer holds open is among the tests of lost work."""

import multiprocessing.connection
import os
import signal
import sys
from types import SimpleNamespace

import pytest
from pysat.solvers import Minisat22

from loopdeck.cli import main
from loopdeck.workers.dispatch import Workers
from loopdeck.workers.processes import Processes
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


def test_no_more_workers_start_than_can_be_waited_for(monkeypatch):
    monkeypatch.setattr("loopdeck.workers.processes.sys", SimpleNamespace(platform="win32"))
    assert [Processes(size).size for size in (8, 64)] == [8, 61]


def test_wildcards_are_expanded(monkeypatch, tmp_path, capsys):
    for name in "ab":
        (tmp_path / f"{name}.txt").write_text(RT + "3/2/0k2i")
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))
    monkeypatch.setattr(sys, "argv", ["loopdeck", "solve", str(tmp_path / "*.txt")])
    with pytest.raises(SystemExit) as stop:
        main()
    assert (stop.value.code, capsys.readouterr().out.count("unique")) == (0, 2)
