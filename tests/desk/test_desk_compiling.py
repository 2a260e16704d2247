"""The desk says when it waits for the generator to compile, and a cancelled job loses none of that work."""

from threading import Event

from loopdeck.desk import compiling


def test_each_job_is_told_why_it_waits_and_the_compiling_is_done_once(monkeypatch):
    loads, may_end = [], Event()

    def load(note):
        loads.append(note("Compiling"))
        may_end.wait(60)

    monkeypatch.setattr(compiling, "load", load)
    compiling._loading.cache_clear()
    try:
        cancelled, next_job = compiling.until_compiled(), compiling.until_compiled()
        assert next(cancelled) == {"waiting": "Compiling"}
        cancelled.close()
        assert next(next_job) == {"waiting": "Compiling"}
        may_end.set()
        assert [*next_job] == [{"waiting": ""}]
        assert [*compiling.until_compiled()] == [] and len(loads) == 1
    finally:
        compiling._loading.cache_clear()
