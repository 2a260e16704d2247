"""Ctrl-C, kills, dead workers and clusters. Every process here is the test's own, on loopback."""

import os
import re
import signal
import socket
import sqlite3
import subprocess
import sys
import time
from contextlib import ExitStack, closing, suppress

import psutil
import pytest
from distributed import Client

from loopdeck.generator.search import attempt
from loopdeck.workers import checkpoint
from support import COMMAND, ROOT, RT, read_json, run_process

ORDER = ("--size", "7x7", "--count", 60, "--grade", "hard", "--set", "insights=0")
JOB = ("generate", "round-trip", *ORDER, "-o", "deck.json")
CHECKPOINT = ".deck.json.checkpoint"


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not (result := condition()):
        assert time.monotonic() < deadline, "gave up waiting"
        time.sleep(0.02)
    return result


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.fixture
def start(tmp_path):
    with ExitStack() as stack:

        def launch(*command, stderr=subprocess.PIPE):
            process = subprocess.Popen(
                [*map(str, command)],
                cwd=tmp_path,
                stdout=subprocess.DEVNULL,
                stderr=stderr,
                text=True,
                start_new_session=True,
                # A shell's background job ignores Ctrl-C, and so would its children.
                preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
            )
            stack.enter_context(process)
            stack.callback(process.kill)
            return process

        yield launch


@pytest.fixture(scope="module")
def unbroken(tmp_path_factory):
    folder = tmp_path_factory.mktemp("unbroken")
    assert run_process(*JOB, "--seed", 1, "--jobs", 1, cwd=folder).returncode == 0
    return (folder / "deck.json").read_bytes()


def saved_results(folder):
    address = f"{(folder / CHECKPOINT).as_uri()}?mode=ro"
    with suppress(sqlite3.Error), closing(sqlite3.connect(address, uri=True)) as store:
        return store.execute("SELECT count(*) FROM results").fetchone()[0]
    return 0


def under_way(start, folder, *options):
    process = start(*COMMAND, *JOB, *options)
    wait_for(lambda: saved_results(folder) > 2)
    assert process.poll() is None
    return process, psutil.Process(process.pid).children(recursive=True)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -signal.SIGKILL)], ids=["ctrl-c", "kill"]
)
def test_a_stopped_run_leaves_no_worker_and_resumes_to_the_same_bytes(
    start, tmp_path, unbroken, stop, status
):
    process, children = under_way(start, tmp_path, "--seed", 1, "--jobs", 2)
    assert len(children) >= 2
    (os.killpg if stop == signal.SIGINT else os.kill)(process.pid, stop)
    assert "Traceback" not in process.communicate()[1]
    assert process.returncode == status
    wait_for(lambda: not any(map(is_alive, children)))
    assert {path.name.removesuffix("-journal") for path in tmp_path.iterdir()} == {CHECKPOINT}

    resumed = run_process(*JOB, "--seed", 1, "--jobs", 1, cwd=tmp_path)
    assert "Resuming" in resumed.stderr
    assert {path.name: path.read_bytes() for path in tmp_path.iterdir()} == {"deck.json": unbroken}


def test_resuming_keeps_a_fresh_seed_and_does_not_redo_finished_work(cli, monkeypatch):
    done, real = [], attempt.attempts

    def watched(order, seed, numbers, sieve):
        done.append((seed, numbers.start))
        if len(done) == 3:
            raise KeyboardInterrupt
        return real(order, seed, numbers, sieve)

    monkeypatch.setattr(checkpoint, "_WORTH_KEEPING", 0)
    monkeypatch.setattr(attempt, "attempts", watched)
    job = ("generate", "round-trip", "--count", 40, "--grade", "easy", "--jobs", 1, "-o", "deck.json")
    cli(*job, expect=130)
    cli(*job, expect=0)
    assert done[3] == done[2]
    assert len(set(done)) == len(done) - 1
    assert done[0][0].startswith(f"{read_json('deck.json')['seed']}/")


@pytest.mark.slow
def test_ctrl_c_inside_a_long_proof(start):
    process = start(*COMMAND, "solve", RT + "20/20/zzzz", "--count", "--timeout", 600)
    wait_for(lambda: sum(psutil.Process(process.pid).cpu_times()[:2]) > 1.5)
    process.send_signal(signal.SIGINT)
    assert process.communicate()[1] == "loopdeck: interrupted\n"
    assert process.returncode == 130


@pytest.mark.slow
def test_a_dead_local_worker_costs_only_its_task(start, tmp_path, unbroken):
    process, children = under_way(start, tmp_path, "--seed", 1, "--jobs", 2)
    next(child for child in children if "spawn_main" in " ".join(child.cmdline())).kill()
    process.communicate()
    assert process.returncode == 0
    assert (tmp_path / "deck.json").read_bytes() == unbroken


@pytest.fixture
def cluster(start, tmp_path):
    """A job under way on a scheduler and two workers."""

    def dask(*args):
        return start(sys.executable, "-m", "dask", *args, *loopback, stderr=subprocess.DEVNULL)

    loopback = ("--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0")
    scheduler = dask("scheduler", "--port", 0, "--scheduler-file", "scheduler.json")
    wait_for(lambda: (tmp_path / "scheduler.json").exists() and (tmp_path / "scheduler.json").stat().st_size)
    address = read_json(tmp_path / "scheduler.json")["address"]
    workers = [
        dask("worker", address, "--nthreads", 1, "--no-nanny", "--local-directory", tmp_path)
        for _ in range(2)
    ]

    with Client(address) as client:
        client.wait_for_workers(2, timeout=120)
        process, children = under_way(start, tmp_path, "--seed", 1, "--scheduler", address)
        assert not children
        wait_for(lambda: all(client.run(lambda dask_worker: dask_worker.state.executed_count).values()))
    assert process.poll() is None
    return process, scheduler, workers


@pytest.mark.slow
def test_a_cluster_that_loses_a_worker_gives_the_same_bytes(cluster, tmp_path, unbroken):
    process, _, workers = cluster
    workers[0].kill()
    errors = process.communicate()[1]
    assert process.returncode == 0, errors
    assert (tmp_path / "deck.json").read_bytes() == unbroken


@pytest.mark.slow
def test_a_scheduler_that_dies_is_one_line_and_the_job_resumes_without_it(cluster, tmp_path, unbroken):
    process, scheduler, _ = cluster
    scheduler.kill()
    said = re.sub(r".*\d of \d+\n", "", process.communicate()[1])
    assert re.fullmatch(r"loopdeck: the cluster at .* again to resume\n", said), said
    assert process.returncode == 1
    assert "Resuming" in run_process(*JOB, "--seed", 1, cwd=tmp_path).stderr
    assert (tmp_path / "deck.json").read_bytes() == unbroken


def test_the_manuals_dask_commands_listen_on_this_machine_only():
    pages = (page.read_text("utf-8") for page in (ROOT / "docs").glob("*.md"))
    commands = [line for page in pages for line in page.splitlines() if line.startswith("dask ")]
    assert len(commands) >= 2
    assert all("--host 127.0.0.1" in line and "--dashboard-address 127.0.0.1:" in line for line in commands)


@pytest.mark.slow
def test_an_unreachable_scheduler_is_a_clear_error(tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        result = run_process(*JOB, "--scheduler", f"tcp://127.0.0.1:{closed.getsockname()[1]}", cwd=tmp_path)
    assert result.returncode == 2
    assert "cannot reach a Dask scheduler" in result.stderr
    assert "Traceback" not in result.stderr
    assert not list(tmp_path.iterdir())
