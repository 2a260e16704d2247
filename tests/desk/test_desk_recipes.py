"""A recipe under the desk's forms: what is written stays, and the forms are the recipe's own."""

import json
import tomllib
from typing import Literal

import pytest
from msgspec import Struct

from loopdeck.desk.edition import forms
from loopdeck.desk.edition.changes import Add, Game, NewBook, NewDeck, Remove, Set, changed
from loopdeck.desk.edition.outline import checked_recipe, outline
from loopdeck.desk.edition.recipe_file import RecipeFile
from loopdeck.errors import InputError, Refused
from loopdeck.files import history
from loopdeck.genres import GENRES
from loopdeck.recipe import DeckKeys, book, standard_text
from support import ROOT

RECIPES = {path.name: path.read_text("utf-8") for path in sorted((ROOT / "recipes").glob("*.toml"))}
RECIPES |= {
    "standard": standard_text(),
    "inline": '# Mine\ngenre = "masyu"\nshelf = [{ size = "5x5", count = 2 }]\nbook = { title = "T" }\n',
    "bare": 'genre = "masyu"  # no shelf',
}
SHELF = ["deck", 0, "shelf", 0]


def after(text, *changes):
    for change in changes:
        text = changed(text, change)
    return text


def shown(text):
    return outline(checked_recipe(text, ROOT / "nowhere"), ROOT / "nowhere")


def all_fields(form):
    if isinstance(form, dict) and "kind" in form:
        yield form
    elif isinstance(form, dict | list):
        for part in form.values() if isinstance(form, dict) else form:
            yield from all_fields(part)


def comments(text):
    return [line[line.index("# ") :] for line in text.splitlines() if "# " in line]


def sources(text):
    return [(each.source | {"book": None}, each.seed) for each in checked_recipe(text, ROOT).recipes]


@pytest.mark.parametrize("name", RECIPES)
def test_a_written_recipe_opens_and_keeps_its_comments_and_keys(name):
    text = RECIPES[name]
    first = shown(text)["decks"][0]
    titled = after(text, Set([*first["path"], "title"], 'A "new" one'))
    assert [line for line in titled.splitlines() if "title" not in line] == [
        line for line in text.splitlines() if "title" not in line
    ]
    longer = after(text, Add([*first["path"], "shelf"]))
    added = [each["path"] for each in shown(longer)["decks"][0]["shelves"] if "shelf" in each["path"]][-1]
    grown = after(longer, Remove(added), NewDeck(), NewBook())
    assert shown(grown)["refusal"] is None
    assert sorted(comments(grown)) == sorted(comments(text)) and sources(grown)[:-1] == sources(text)


def test_removing_a_table_spares_the_comment_above_the_next():
    text = '[[deck]]\ngenre = "masyu"\n\n# The hard ones\n[[deck]]\ngenre = "slitherlink"\n'
    assert after(text, Remove(["deck", 0])) == '# The hard ones\n[[deck]]\ngenre = "slitherlink"\n'


@pytest.mark.parametrize("genre", GENRES)
def test_each_game_s_first_form_is_a_sound_recipe(genre):
    text = after("", NewDeck(), NewBook(), Set([*SHELF, "turns"], "0.1", True), Game(["deck", 0], genre))
    form = shown(text)
    assert form["refusal"] is None and form["decks"][0]["count"] == 12 and form["book"]["decks"] == [genre]


def test_two_decks_of_one_game_get_two_names_and_the_book_follows():
    text = after("", NewDeck(), NewBook(), NewDeck(), Game(["deck", 0], "masyu"), Game(["deck", 1], "masyu"))
    assert shown(text)["book"]["decks"] == ["masyu", "masyu-2"] and not shown(text)["refusal"]
    assert shown(after(text, Remove(["deck", 0])))["book"]["decks"] == ["masyu-2"]


def test_every_key_of_a_book_and_a_shelf_has_a_field_and_every_label_a_key():
    text = after("", NewDeck(), Game(["deck", 0], "round-trip"), NewBook(), Add(["book", "back"]))
    keys = {field["path"][-1] for field in all_fields(shown(text))}
    assert keys >= {*book.Keys.__struct_fields__, *book.Cover.__struct_fields__, "weekday", "crossings"}
    shapes = {
        "deck": DeckKeys,
        "book": book.Keys,
        "cover": book.Cover,
        "chapter": book.Chapter,
        "back": book.Back,
    }
    known = {form: {*shape.__struct_fields__, "hints"} for form, shape in shapes.items()}
    known["shelf"] = {key for genre in GENRES.values() for key in forms.shelf_keys(genre)}
    assert not [(form, key) for form, labels in forms.LABELS.items() for key in labels.keys() - known[form]]


def test_a_new_key_gets_a_field_by_itself():
    class Keys(Struct):
        gilt_edges: Literal["none", "gold"] = "none"

    (field,) = forms.fields("book", forms.keys_of(Keys), ["book"], {})
    assert (field["label"], field["choices"], field["default"]) == ("Gilt edges", ["none", "gold"], "none")


@pytest.mark.parametrize(
    "value", [3, 0.25, 2**63 - 1, [2, 3], {"min": 2}, {"max": 0.5}, {"min": 1, "max": 4}, "odd"]
)
def test_a_value_is_read_as_it_is_shown(value):
    assert forms.typed_value(forms.shown_value(value)) == value


def test_a_count_for_one_level_keeps_that_of_a_written_grade():
    text = after(
        'genre = "masyu"\n[[shelf]]\ngrade = "hard"\ncount = 5\n',
        Set(["shelf", 0, "grades", "easy"], "2", True),
    )
    assert tomllib.loads(text)["shelf"] == [{"grades": {"hard": 5, "easy": 2}}]


@pytest.mark.parametrize(
    ("path", "value"),
    [
        (["deck", 1, "shelf", 0, "turns"], "0,8"),
        (["deck", 1, "shelf", 0, "grades", "hard"], "-1"),
        (["deck", 0, "shelf", 1, "symmetry"], "odd"),
        (["deck", 0, "pool"], "500"),
        (["deck", 1, "title"], "🧩"),
        (["book", "trim"], "huge"),
        (["book", "isbn"], "979-8-1234-5678-9"),
        (["book", "chapter", 0, "per_page"], "99"),
    ],
)
def test_a_refusal_is_placed_at_its_field(path, value):
    text = after("", NewDeck(), NewDeck(), Add(SHELF[:-1]), NewBook(), Add(["book", "chapter"]))
    assert shown(after(text, Set(path, value, True)))["refusal"]["path"] == path


@pytest.mark.parametrize(
    "change",
    [
        Set([]),
        Set(["deck", 7, "title"], "x"),
        Set(["deck", 0, "genre", "x"], "y"),
        Remove([]),
        Game([3], "masyu"),
    ],
)
def test_a_change_that_fits_nothing_is_refused(change):
    with pytest.raises(InputError):
        after("", NewDeck(), change)


def test_a_draft_outlasts_the_desk_and_never_overwrites_an_editor_s_save(tmp_path):
    (path := tmp_path / "recipe.toml").write_bytes(first := b'# Mine\r\ngenre = "masyu"\r\n')
    file = RecipeFile(tmp_path)
    file.change(Set(["title"], "Zoë"), file.read().version)
    draft = RecipeFile(tmp_path).read()
    assert "Zoë" in draft.text and not draft.is_saved and path.read_bytes() == first

    path.write_bytes(theirs := first + b"seed = 1\r\n")
    with pytest.raises(Refused, match="changed elsewhere"):
        file.save(draft.version)
    assert file.read().is_saved and file.set_aside()
    file.settle_drafts(take_up=True)
    file.save(draft.version)
    assert path.read_bytes() == first + 'title = "Zoë"\r\n'.encode()
    assert history.earlier(path)[0].read_bytes() == theirs


@pytest.mark.parametrize("value", ["3", "true", '"x"', "[1]", "[[]]", "{ a = 1 }", "2027-01-04"])
@pytest.mark.parametrize(
    "text",
    [
        "deck = {}",
        'genre = "masyu"\nshelf = {}',
        'genre = "masyu"\nname = {0}\nlarge_print = {0}\nbook = {0}\nseed = -1',
        "[[deck]]\ngenre = {0}\n[book]\ndecks = {0}\nchapter = {0}\ncover = {0}\nhints = {0}\nprinter = {0}",
        'genre = "masyu"\n[[shelf]]\ngrades = {0}\ngrade = {0}\nweekday = {0}\nsymmetry = {0}',
    ],
)
def test_a_mistaken_recipe_still_opens_with_its_refusal(text, value):
    form = shown(text.format(value))
    assert form["refusal"]["words"] and json.dumps(form)
