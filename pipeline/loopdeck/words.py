"""Small pieces of English shared by messages, explanations and hints."""

from collections.abc import Iterable, Sequence


def listed(items: Iterable[str], last: str = "and") -> str:
    """'a', 'a and b', 'a, b and c'."""
    words = list(items)
    return "".join(words) if len(words) < 2 else f"{', '.join(words[:-1])} {last} {words[-1]}"


def some(items: Sequence[str], most: int = 12) -> str:
    """As `listed`, but a long list ends 'and 5 more'."""
    return listed(items if len(items) <= most else [*items[:most], f"{len(items) - most:,} more"])


def first_few(lines: list[str], most: int) -> list[str]:
    """Lines of a message, of which a long run ends 'and 5 more'."""
    return lines if len(lines) <= most else [*lines[:most], f"and {len(lines) - most} more"]


def counted(number: int, noun: str) -> str:
    """'1 link', '2 links'."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def percent(share: float) -> str:
    """A half is rounded up, as in the pages' scripts."""
    return f"{int(100 * share + 0.5)}%"


def capital(text: str) -> str:
    """Like str.capitalize, but leaves cell names alone."""
    return text[:1].upper() + text[1:]
