"""Stop ends a job, whatever it is doing."""

import time

import pytest

from loopdeck.desk.edition.making import Making

LONG = 60  # seconds; a job that misses its Stop ends as "done" after these


def waiting(context):
    context.progress.note("ready")
    deadline = time.monotonic() + LONG
    try:
        time.sleep(LONG)
    finally:
        if time.monotonic() >= deadline:
            context.progress.note("slept through")


def finalising(context):
    class Slow:
        def __del__(self):
            waiting(context)

    Slow()
    time.sleep(LONG)


@pytest.mark.slow
@pytest.mark.parametrize("job", [waiting, finalising])
def test_stop_is_never_put_off_or_lost(job):
    making = Making()
    making.start("build", job)
    while making.news["isBusy"]:
        if making.news["notes"]:
            making.stop()
        time.sleep(0.05)
    assert (making.news["end"], making.news["notes"]) == ("stopped", ["ready"])
