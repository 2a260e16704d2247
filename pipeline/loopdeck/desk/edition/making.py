"""A build or an export, in a process of its own: it may start workers, and it can be stopped as by Ctrl-C."""

import _thread
import multiprocessing
import signal
import sys
import threading
import time
import traceback
import warnings
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

from loopdeck.errors import LoopdeckError, LoopdeckWarning, Refused
from loopdeck.workers.context import Context, Progress
from loopdeck.workers.dispatch import Workers
from loopdeck.workers.processes import interrupts_held

Job = Callable[..., object]  # it is given a `context`
News = dict[str, Any]

_BETWEEN_UPDATES = 0.2  # seconds


class Making:
    def __init__(self) -> None:
        self._starting = threading.Lock()
        self._stopper: Connection | None = None
        #: Of the latest job. It is replaced and never altered, so any thread may read it.
        self.news: News = {"number": 0, "what": "", "isBusy": False, "notes": []}

    def start(self, what: str, job: Job, at_end: Callable[[], object] = lambda: None) -> None:
        with self._starting:
            if self.news["isBusy"]:
                raise Refused("the desk is still making something; wait for it, or press Stop")
            spawn = multiprocessing.get_context("spawn")
            (ours, theirs), (stop, self._stopper) = spawn.Pipe(False), spawn.Pipe(False)
            process = spawn.Process(target=_run, args=(job, theirs, stop))
            with interrupts_held():
                process.start()
            theirs.close()
            stop.close()
            self.news = {"number": self.news["number"] + 1, "what": what, "isBusy": True, "notes": []}
            threading.Thread(target=self._follow, args=(process, ours, at_end), daemon=True).start()

    def stop(self) -> None:
        """Closing the pipe is the signal, so the job also stops if the desk is killed."""
        with self._starting:
            if self._stopper:
                self._stopper.close()

    def _follow(self, process: Any, pipe: Connection, at_end: Callable[[], object]) -> None:
        with suppress(EOFError, OSError), pipe:
            while "end" not in self.news:
                news = pipe.recv()
                self.news = self.news | news | {"notes": self.news["notes"] + news.get("notes", [])}
        process.join()
        if self.news.get("end") != "stopped":
            at_end()
        died = {"end": "refused", "error": "the work was cut short; is the machine out of memory?"}
        self.news = self.news | ({} if "end" in self.news else died) | {"isBusy": False}


class _Sent(Progress):
    """It counts a deck's puzzles, where the command line counts the candidates for each kind."""

    def __init__(self, pipe: Connection) -> None:
        self._pipe, self._task, self._due = pipe, "", 0.0
        self._search, self._shown = ("", 0, 0, 0), 0

    def searching(self, deck: str, found: int, wanted: int, total: int) -> None:
        self._search, self._shown = (deck, found, wanted, total), found

    def update(self, task: str, done: int, total: int, rejected: Counter[str] | None = None) -> None:
        if rejected is not None:
            deck, found, wanted, puzzles = self._search
            # One kind may take several searches, and the count must not run backwards.
            self._shown = max(self._shown, found + wanted * min(done, total - 1) // max(total, 1))
            task, done, total = f"making {deck}", self._shown, puzzles
        if task != self._task or time.monotonic() > self._due:
            self._task, self._due = task, time.monotonic() + _BETWEEN_UPDATES
            self.send({"task": task, "done": done, "total": total})

    def note(self, text: str) -> None:
        self.send({"notes": [text]})

    def send(self, news: News) -> None:
        with suppress(OSError):  # the desk has gone
            self._pipe.send(news)


def _interrupt_at(stop: Connection) -> None:
    """Raise KeyboardInterrupt in the main thread once `stop` is closed, whatever that thread is doing."""
    wake = getattr(signal, "SIGURG", None)  # the interrupt alone does not end a wait for a worker

    def interrupt() -> None:
        with suppress(EOFError, OSError):
            stop.recv()
        _thread.interrupt_main()
        if wake:
            signal.pthread_kill(main, wake)

    def if_lost(unraisable: Any) -> None:
        """Python drops an exception that falls in a finaliser."""
        if unraisable.exc_type is KeyboardInterrupt:
            threading.Timer(_BETWEEN_UPDATES, interrupt).start()
        else:
            sys.__unraisablehook__(unraisable)

    main, sys.unraisablehook = threading.get_ident(), if_lost
    signal.signal(signal.SIGINT, signal.default_int_handler)
    if wake:
        signal.signal(wake, lambda *_: None)
    threading.Thread(target=interrupt, daemon=True).start()


def _run(job: Job, pipe: Connection, stop: Connection) -> None:
    progress, ending = _Sent(pipe), {"end": "done"}
    warnings.simplefilter("ignore")
    warnings.simplefilter("default", LoopdeckWarning)
    warnings.showwarning = lambda message, *_, **__: progress.note(f"Warning: {message}")
    try:
        _interrupt_at(stop)
        with Workers(None) as workers:
            job(context=Context(workers, progress))
    except KeyboardInterrupt:
        ending = {"end": "stopped"}
    except LoopdeckError as error:
        ending = {"end": "refused", "error": str(error)}
    except Exception as error:
        traceback.print_exc()
        ending = {"end": "refused", "error": f"a fault in Loopdeck: {error!r}"}
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    progress.send(ending)
