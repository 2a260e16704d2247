"""The public API, and the manual and notebooks that use it."""

import doctest
import json
import re
from datetime import date

import nbformat
import pytest
from nbclient import NotebookClient

import loopdeck
from loopdeck.genres import GENRES
from loopdeck.model import LEVELS
from loopdeck.recipe import load_recipes
from loopdeck.recipe.book import load_table, read_book
from support import CARDS, CHARTS, ROOT, RT

DOCS = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def test_the_api_page_is_true(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text = (ROOT / "docs/api.md").read_text("utf-8")
    result = doctest.DocTestRunner().run(
        doctest.DocTestParser().get_doctest(text.replace("```", ""), {}, "api", None, 0)
    )
    assert result.attempted > 5
    assert not result.failed
    for name in [
        *loopdeck.__all__,
        *(n for kind in (loopdeck.Board, loopdeck.Deck) for n in dir(kind) if n[0] != "_"),
    ]:
        assert name in text


def test_errors_are_the_public_ones():
    with pytest.raises(loopdeck.InputError, match="cut off"):
        loopdeck.read(RT + "2/2/m")
    with pytest.raises(loopdeck.Refused, match="multiple"):
        loopdeck.read(RT + "3/2/l2i")[0].explain()
    with pytest.raises(loopdeck.Undecided):
        loopdeck.load(CHARTS)["RT96"].explain(timeout=1e-9)


@pytest.mark.slow
def test_edits_give_what_the_commands_give(tmp_path, cli):
    ours, theirs = tmp_path / "api.json", tmp_path / "cli.json"
    loopdeck.generate("round-trip", size="5x5", count=5, seed=3).save(theirs)
    tiny = RT + "3/2/0k2i"
    deck = loopdeck.load(theirs).pin("RT01", "RT02").unpin("RT02").drop("RT02").add(tiny)
    deck = deck.move("RT05", after="RT01").rename("RT03", "X").set("X", author="A. Setter").set(imprint="P")
    deck.replace("RT04", seed=1).regrade().sort().renumber().save(ours)
    for command, *words in (
        ["pin", "RT01"],
        ["drop", "RT02"],
        ["add", tiny],
        ["move", "RT05", "--after", "RT01"],
        ["rename", "RT03", "X"],
        ["set", "--id", "X", "author=A. Setter"],
        ["set", "imprint=P"],
    ):
        cli("edit", command, theirs, *words, expect=0)
    cli("replace", theirs, "RT04", "--seed", 1, expect=0)
    for command in ("regrade", "sort", "renumber"):
        cli("edit", command, theirs, expect=0)
    assert json.loads(ours.read_bytes()) == json.loads(theirs.read_bytes())


def test_saving_edits_never_loses_anothers(tmp_path):
    path = tmp_path / "deck.json"
    loopdeck.generate("round-trip", size="5x5", count=3, seed=3).save(path)
    first, mine, yours = path.read_bytes(), loopdeck.load(path), loopdeck.load(path)
    mine.pin("RT01").save(path)
    mine.pin("RT02").save(path)
    with pytest.raises(loopdeck.Refused, match="changed"):
        yours.drop("RT02").save(path)
    assert loopdeck.load(path)["RT02"].to_dict()["pinned"]
    loopdeck.undo(path)
    loopdeck.undo(path)
    assert path.read_bytes() == first


@pytest.mark.slow
def test_export_takes_dates_and_names_a_wrong_option(tmp_path, charts):
    day = date(2027, 1, 4)
    written = loopdeck.export(charts, "daily", tmp_path / "site", start=day, until=day)
    assert tmp_path / "site/2027-01-04.html" in written
    with pytest.raises(loopdeck.InputError, match="did you mean 'large_print'"):
        loopdeck.export(CHARTS, "pdf", tmp_path, largeprint=True)


def test_export_reads_a_book_file(tmp_path):
    (tmp_path / "book.toml").write_text('trim = "a5"')
    (book,) = loopdeck.export(CHARTS, "book", tmp_path / "b.pdf", ids="RT01", book=tmp_path / "book.toml")
    assert b"/MediaBox[0 0 419.53 595.28]" in book.read_bytes().replace(b"Box [", b"Box[")


@pytest.mark.slow
@pytest.mark.parametrize("name", ["designer", "editor"])
def test_notebooks_run_and_draw_boards(name):
    notebook = nbformat.read(ROOT / "notebooks" / f"{name}.ipynb", as_version=4)
    NotebookClient(notebook, timeout=300, resources={"metadata": {"path": ROOT / "notebooks"}}).execute()
    kinds = {
        kind
        for cell in notebook.cells
        for output in cell.get("outputs", ())
        for kind in output.get("data", ())
    }
    assert {"image/svg+xml", "text/html"} <= kinds
    assert not any(
        re.search(r"^\s*(def|class|from loopdeck\.) ?", c.source, re.M)
        for c in notebook.cells
        if c.cell_type == "code"
    )


def test_the_manuals_links_and_recipes_work(tmp_path):
    recipes = chapters = 0
    for page in DOCS:
        text = page.read_text("utf-8")
        prose = re.sub(r"```.*?```", "", text, flags=re.S)
        for target in re.findall(r'(?:\]\(|src=")(?!http|#)([^)"#]+)', prose):
            assert (page.parent / target).exists(), f"{page.name}: {target}"
        for block in re.findall(r"```toml\n(.*?)```", text, re.S):
            (path := tmp_path / "r.toml").write_text(block, "utf-8")
            if page.name == "print.md":
                chapters += len(read_book(load_table(path), [*GENRES.values()], tmp_path).chapters)
            else:
                recipes += len(load_recipes(path))
    assert recipes >= 2
    assert chapters


def test_each_technique_is_in_the_manual_with_a_picture():
    text = (ROOT / "docs/techniques.md").read_text("utf-8")
    techniques = [(genre, technique) for genre in GENRES.values() for technique in genre.techniques]
    for genre, technique in techniques:
        (row,) = (line for line in text.splitlines() if line.startswith(f"| `{technique.name}`<br>"))
        assert f"<br>{LEVELS[technique.level]}" in row
        alike = [each for _, each in techniques if each.name == technique.name]
        assert any(each.summary in row for each in alike)
        assert len(alike) in (1, len(GENRES)) or genre.title in row
        assert (ROOT / "docs" / re.search(r'<img src="(.*?)"', row)[1]).exists()


def test_export_names_what_is_wrong_with_its_arguments():
    with pytest.raises(loopdeck.InputError, match="save the deck first"):
        loopdeck.export(loopdeck.load(CARDS), "text", "cards.txt")
    with pytest.raises(loopdeck.InputError, match="width"):
        loopdeck.export(CARDS, "panels", "panels", start="2027-01-04", until="all", width=84)
