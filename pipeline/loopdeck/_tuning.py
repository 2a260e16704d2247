"""Process-wide settings for processes that are Loopdeck's own."""

import gc


def collect_rarely() -> None:
    """Loopdeck's tables are large and hold no cycles; at the default pace, scanning them costs a tenth."""
    gc.set_threshold(200_000, 20, 50)
