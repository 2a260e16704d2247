"""Having Numba compile a function once, and keep it on disk where it can."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pickle import UnpicklingError
from typing import Any

from numba import config, njit, typeof
from numba.core import event

from loopdeck.errors import InputError, LoopdeckError


def compiled_for(function: Callable[..., Any], *examples: object) -> Any:
    """The function in machine code, for arguments like these."""
    if config.DISABLE_JIT:
        raise InputError("making a loop needs compiled code, which NUMBA_DISABLE_JIT forbids; unset it")
    compiled: Any = njit(no_cfunc_wrapper=True)(function)
    with suppress(RuntimeError):  # there is nowhere to keep it, so each run compiles
        compiled.enable_caching()
    try:
        compiled.compile(tuple(map(typeof, examples)))
    except (UnpicklingError, EOFError):
        folder = compiled.stats.cache_path
        raise LoopdeckError(f"the compiled code in {folder} is damaged; delete that folder") from None
    except OSError:
        if not compiled.signatures:  # otherwise it has compiled, and only keeping it has failed
            raise
    return compiled


class _FirstCompile(event.Listener):
    def __init__(self, tell: Callable[[], None]) -> None:
        self._untold = [tell]

    def on_start(self, _: object) -> None:
        if self._untold:
            self._untold.pop()()

    def on_end(self, _: object) -> None:
        pass


@contextmanager
def announced(tell: Callable[[], None]) -> Iterator[None]:
    """Call `tell` once, if anything has to be compiled."""
    with event.install_listener("numba:compile", _FirstCompile(tell)):
        yield
