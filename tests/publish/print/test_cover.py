"""The cover, measured in inches as a printer would."""

from pathlib import Path

import pytest
from paper import Printed, embeds_its_fonts, exported, few, made, saved, small_deck, squeezed
from PIL import Image
from pypdf import PdfReader

import loopdeck
from loopdeck.deck import Deck
from loopdeck.genres import GENRES
from loopdeck.model.canon import family
from loopdeck.model.loop import is_one_loop
from loopdeck.publish.print.book.ornament import fresh_loop
from loopdeck.publish.print.common import volumes

pytestmark = pytest.mark.usefixtures("cli")  # for its empty folder

LONG = "An exceedingly roundabout Donaudampfschifffahrtsgesellschaftsrundreise " * 2
TEXTS = 'title = "Sunday Loops"\nsubtitle = "For a slow morning"\nauthor = "Ågot Quill"\nhints = false\n'
BLURB = '[cover]\nblurb = "Take *a* pencil. #then()"\n'


def pages(count):
    return '[[back]]\ntitle = "More"\n' * count


def measured(files, width, height, leaf, binding=0, safe=0.5):
    """Checks the boxes, and gives the characters of the back, the spine and the front."""
    book, cover = files
    spine = leaf * len(PdfReader(book).pages) + binding
    (page,) = PdfReader(cover).pages
    right, top = 0.125 + 2 * width + spine, 0.125 + height
    assert [n / 72 for n in page.mediabox] == pytest.approx([0, 0, right + 0.125, top + 0.125], abs=0.001)
    assert [n / 72 for n in page.trimbox] == pytest.approx([0.125, 0.125, right, top], abs=0.001)

    fold, cover = 0.125 + width, Printed(cover)
    spans = [
        (0.125 + safe, fold - safe),
        (fold + 0.0625, fold + spine - 0.0625),
        (fold + spine + safe, right - safe),
    ]
    texts = ["", "", ""]
    for char in cover.pages[1].chars:
        (place,) = [n for n, (a, b) in enumerate(spans) if a <= char["x0"] / 72 <= char["x1"] / 72 <= b]
        assert 0.125 + safe <= char["top"] / 72 <= char["bottom"] / 72 <= top - safe
        assert (char["width"] if place == 1 else char["size"]) >= 6.99
        texts[place] += char["text"]
    assert embeds_its_fonts(cover.pages[1])
    picture = cover.file[0].render(scale=100 / 72).to_pil()
    barcode = [round(100 * n) for n in (fold - 2.23, top - 1.43, fold - 0.27, top - 0.27)]
    assert [colour[:3] for _, colour in picture.crop(barcode).getcolors()] == [(255, 255, 255)]
    return texts


@pytest.mark.parametrize(
    ("keys", "size", "more"),
    [
        ("", (6, 9, 0.002252), 0),
        ('trim = "5x8in"\nstock = "cream"\nprinter = "kdp"\n', (5, 8, 0.0025, 0, 0.25), 100),
        ('trim = "a5"\nprinter = "lulu"\n', (148 / 25.4, 210 / 25.4, 1 / 444, 0.06), 100),
        ('spine = "12,7 mm"\n', (6, 9, 0, 0.5), 0),
        ('trim = "8.25x6in"\n', (8.25, 6, 0.002252), 90),
    ],
)
def test_its_boxes_fit_the_book(keys, size, more):
    files = exported(few(), TEXTS + keys + BLURB + pages(more), "paperback")
    back, spine, front = measured(files, *size)
    assert all(words in front for words in ("Sunday Loops", "For a slow morning", "Ågot Quill"))
    assert "Take *a* pencil. #then()" in back
    assert squeezed(spine) == ("SundayLoopsÅgotQuill" if more == 100 or "spine" in keys else "")


def test_long_texts_keep_to_their_boxes():
    keys = "".join(f'{key} = "{LONG}"\n' for key in ("title", "subtitle", "author"))
    keys += f'trim = "4x6in"\nhints = false\n[cover]\nblurb = "{LONG * 5}"\n'
    back, spine, front = measured(exported(few(imprint=LONG), keys + pages(100), "paperback"), 4, 6, 0.002252)
    assert squeezed(LONG * 5) in squeezed(back)
    assert squeezed(front).count(squeezed(LONG)) == 3
    assert spine.startswith("An exceedingly")


def test_each_volume_has_its_own(monkeypatch):
    monkeypatch.setattr(volumes, "WHOLE", 4)
    monkeypatch.setattr(volumes, "VOLUME", 4)
    files = exported(small_deck(), "hints = false", "cover")
    assert [file.name for file in files] == ["cover.pdf", "cover-2.pdf"]
    first, second = map(Printed, files)
    assert "VOLUME1" in squeezed(first.words())
    assert "VOLUME2" in squeezed(second.words())
    loops = [[curve["pts"] for curve in each.pages[1].curves] for each in (first, second)]
    assert loops[0] != loops[1]


@pytest.mark.parametrize("genre", GENRES.values(), ids=GENRES)
def test_its_loop_is_no_answer_of_the_book(genre, monkeypatch):
    deck = Deck(genre, "", ())
    grid, loop = fresh_loop(deck, 5, 5, "seed")
    assert is_one_loop(grid, loop)
    monkeypatch.setattr(Deck, "shapes", lambda _: [family(grid, loop)])
    assert family(*fresh_loop(deck, 5, 5, "seed")) != family(grid, loop)


@pytest.mark.parametrize(("colour", "rgb", "ink"), [("#803", (136, 0, 51), 1), ("Ivory", (255, 255, 240), 0)])
def test_its_colour_reaches_the_bleed_and_the_words_stand_out(colour, rgb, ink):
    cover = made(few(), f'hints = false\n[cover]\ncolour = "{colour}"', "cover")
    picture = cover.file[0].render().to_pil()
    assert (
        picture.getpixel((1, 1))[:3] == picture.getpixel((picture.width - 3, picture.height - 3))[:3] == rgb
    )
    assert {*max(cover.pages[1].chars, key=lambda char: char["size"])["non_stroking_color"]} == {ink}


def test_a_picture_fills_the_front_the_right_way_up():
    picture = Image.new("RGB", (1875, 1238), "red")  # on its side, as a camera saves it
    picture.paste("blue", (937, 0, 1875, 1238))
    (exif := Image.Exif())[0x0112] = 6
    Path("art").mkdir()
    picture.save("art/front.jpg", exif=exif)
    keys = 'printer = "kdp"\ntrim = "4x6in"\nhints = false\n[cover]\nimage = "art/front.jpg"'
    cover = made(few(), keys, "cover")
    page, (image,) = cover.pages[1], cover.pages[1].images
    assert (image["x1"], image["top"], image["bottom"]) == pytest.approx(
        (page.width, 0, page.height), abs=0.1
    )
    assert image["width"] == pytest.approx(4.125 * 72, abs=0.1)
    assert image["srcsize"][1] >= 300 * 6.25
    shown = cover.file[0].render().to_pil()
    top, bottom = (shown.getpixel((shown.width - 3, y)) for y in (2, shown.height - 3))
    assert top[0] > 250 < bottom[2]


def test_a_coarse_picture_is_warned_of_where_no_printer_is_named():
    Image.new("RGB", (613, 925)).save("small.png")
    with pytest.warns(loopdeck.LoopdeckWarning, match="small.png would print at 100 dpi"):
        made(few(), 'hints = false\n[cover]\nimage = "small.png"', "cover")


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ('[cover]\ncolor = "red"', "cover: unknown key 'color'; did you mean 'colour'"),
        ('[cover]\ncolour = "#12"', "cover: colour cannot be '#12'"),
        ('[cover]\ntrim = "a5"', "cover: trim belongs to the whole book"),
        ('cover = "front.png"', "cover must be a table"),
        ('[cover]\nblurb = "環"', "cover: blurb: "),
        (f'[cover]\nblurb = "{LONG * 40}"', "cover: blurb would take"),
        ('[cover]\nimage = "gone.png"', "gone.png: cannot be read"),
        ('[cover]\nimage = "book.toml"', "book.toml: not a picture"),
        ('[cover]\nimage = "cut.png"', "cut.png: cannot be read"),
        ('printer = "kdp"\n[cover]\nimage = "small.png"', "100 dpi; for 300 it needs 1838 x 2775 pixels"),
        ('printer = "blurb"', "printer cannot be 'blurb'"),
        ('stock = "creme"', "stock cannot be 'creme'"),
        ('lessons = "yes"', "lessons must be true or false"),
        ('[back]\ntitle = "x"', "[[back]]"),
        ('[[back]]\ntext = "x"', "back 1: title is missing"),
        ('[[chapter]]\ngenre = "borderless-walk"', "chapter 1: genre cannot be"),
    ],
    ids=lambda value: value[:30],
)
def test_a_mistake_is_refused_by_name_before_the_proofs(cli, keys, message):
    Image.new("RGB", (613, 925)).save("small.png")
    Path("cut.png").write_bytes(Path("small.png").read_bytes()[:500])
    Path("book.toml").write_text(keys, "utf-8")
    deck = few()
    deck["puzzles"][0]["clues"] = {}  # which the verifier would refuse, with status 1
    result = cli("export", saved(deck), "--format", "cover", "--book", "book.toml", "-o", "c.pdf", expect=2)
    assert message in result.err


@pytest.mark.slow
def test_a_recipes_cover_is_built_and_follows_edits(cli, no_report):
    Image.new("RGB", (1238, 1875), "red").save("front.png")
    recipe = 'genre = "round-trip"\nname = "b"\n[[shelf]]\nsize = "4x4"\ncount = 3\n[book]\ntrim = "4x6in"\n'
    Path("r.toml").write_text(recipe + '[book.cover]\nimage = "back.png"')
    assert "book: cover: image: " in cli("build", "r.toml", expect=2).err
    assert not Path("generated").exists()
    Path("r.toml").write_text(recipe + '[book.cover]\nimage = "front.png"')
    cli("build", "r.toml", expect=0)
    cli("edit", "drop", "generated/b/deck.json", "RT03", expect=0)
    cover = Printed("generated/b/cover.pdf")
    assert "2PUZZLES" in squeezed(cover.words())
    assert "RT03" not in Printed("generated/b/book.pdf").words()
    cli("verify", "generated/b/deck.json", expect=0)
    cli("export", "generated/b/deck.json", "--format", "cover", "-o", "again.pdf", expect=0)
    assert Path("again.pdf").read_bytes() == cover.content


def test_a_spine_that_is_a_guess_is_called_one(monkeypatch):
    with pytest.warns(loopdeck.LoopdeckWarning, match="spine: 0.072 in for 32 pages is only an estimate"):
        made(few(), "hints = false", "cover")
    monkeypatch.setattr(volumes, "WHOLE", 4)
    monkeypatch.setattr(volumes, "VOLUME", 4)
    with pytest.raises(loopdeck.InputError, match="spine is one length, but this book has several volumes"):
        exported(small_deck(), 'hints = false\nspine = "5mm"', "cover")
