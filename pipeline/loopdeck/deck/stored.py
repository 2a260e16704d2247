"""What a deck file may hold. Any other key is a user's own."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct

from loopdeck.errors import InputError
from loopdeck.schema import checked, line, whole

FORMAT = "loopdeck/1"
MAX_PUZZLES = 50_000
MAX_ID = 64
MAX_TITLE = 200

Line = Annotated[str, line(MAX_TITLE)]
Text = Annotated[str, Meta(pattern=r"\A[^\ud800-\udfff]*\Z", description="text")]
_Id = Annotated[str, line(MAX_ID)]
_Tally = Annotated[int, whole(0, 2**53 - 1)]

#: Keys that users had for themselves before these had a meaning, so a value of another kind is no error.
LABELS: dict[str, Any] = {"title": Line, "author": Line, "note": Text, "pinned": bool}

#: The other keys of a puzzle. Its genre reads those of any type.
ENTRY: dict[str, Any] = {
    **dict.fromkeys(("id", "width", "height", "clues"), Any),
    "solution": list[Any] | None,
    "grade": dict[str, Any] | None,
    "hints": dict[str, Any] | None,
    "shelf": int | None,
}


class StoredGrade(Struct):
    level: Literal["easy", "medium", "hard", "expert", "beyond"]
    score: Annotated[float, Meta(ge=-1e6, le=1e6, description="a number")]


class StoredHints(Struct):
    gentle: Text
    strong: Text


class StoredFunnel(Struct):
    sampled: _Tally
    kept: _Tally
    rejected: Annotated[dict[str, _Tally], Meta(description="a whole number for each reason")]


class StoredDeck(Struct):
    format: Any = None
    genre: Any = None
    title: Line = ""
    imprint: Line = ""
    show_grades: bool | None = None
    games: Annotated[list[list[str]], Meta(description="lists of IDs")] | None = None
    puzzles: list[Any] | None = None


class StoredOrigin(Struct):
    """How a deck was made."""

    seed: int | None = None
    recipe: dict[str, Any] | None = None
    digest: str | None = None
    funnel: list[dict[str, Any]] | None = None
    #: Shapes that are not to come back: those of excluded decks, and those that the editor turned down.
    excluded: list[Any] | None = None
    rejected: list[Any] | None = None


def checked_line(value: object, key: str) -> str:
    return str(checked(value, Line, key))


def checked_id(value: object) -> str:
    if value is None or not checked(value, _Id, "id").strip():
        raise InputError("the id is missing")
    return str(value)
