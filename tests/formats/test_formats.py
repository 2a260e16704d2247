"""Decks out and in again, and input as people really type and save it."""

import csv
import io
from dataclasses import replace
from pathlib import Path
from urllib.parse import quote

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from loopdeck.deck import Deck, load_deck
from loopdeck.errors import InputError
from loopdeck.files.reading import decode
from loopdeck.formats import board_csv, board_text, puzzlink, pzprv3
from loopdeck.formats.fields import read_answer
from loopdeck.formats.playtest import read_playtest
from loopdeck.genres import genre_of
from loopdeck.recipe import load_recipes, standard_text
from support import CARD, CARDS, CHARTS, RT, TINY, boards, puzzle, read_json

CSV = (
    "id,genre,width,height,top,bottom,left,right,blocked,fixed,h,v\n"
    "Zoë,round-trip,3,2,0 . .,,2 .,,,,,\n"
    "card,borderless-walk,4,4,,,,,B3 B4,C1-D1,0,2\n"
)
TEXT = f"{TINY}\n{CARD}".replace("tiny", "Zoë")
PZPRV3 = "pzprv3\nroundtrip\n2\n3\n. 0 . . . \n2 . . . . \n. . . . . \n. . . . . \n0 0 \n0 0 \n0 0 0 \n"
URL = RT + "3/2/0k2i"


@pytest.mark.parametrize(
    ("deck", "form"),
    [
        (CARDS, "text"),
        (CARDS, "csv"),
        (CHARTS, "puzzlink"),
        *(pytest.param(CHARTS, form, marks=pytest.mark.slow) for form in ("text", "csv", "pzprv3")),
    ],
)
def test_standard_decks_survive_each_format(cli, deck, form):
    cli("export", deck, "--format", form, "-o", "out", expect=0)
    cli("import", "out", "-o", "back.json", expect=0)
    before = [{key: value for key, value in p.items() if key != "shelf"} for p in read_json(deck)["puzzles"]]
    assert read_json("back.json")["puzzles"] == before


@pytest.mark.parametrize("form", ["puzzlink", "pzprv3"])
def test_cards_have_no_puzzlink_form(cli, form):
    assert "no torus genre" in cli("export", CARDS, "--format", form, "-o", "out", expect=2).err
    assert not Path("out").exists()


def test_writers_give_the_documented_text():
    entry = boards(TINY)[0]
    assert (board_text.write_board(entry), puzzlink.url(entry), pzprv3.write(entry)) == (TINY, URL, PZPRV3)
    assert board_text.write_board(boards(CARD)[0]) == CARD


@pytest.mark.parametrize("clean", [TEXT, CSV, PZPRV3, URL + "\n"], ids=["text", "csv", "pzprv3", "url"])
@pytest.mark.parametrize(
    "save",
    [
        pytest.param(lambda text: text.replace("\n", "\r\n").encode(), id="crlf"),
        pytest.param(lambda text: text.replace("\n", "\r").encode(), id="cr"),
        pytest.param(lambda text: text.encode("utf-8-sig"), id="bom"),
        pytest.param(lambda text: text.encode("utf-16"), id="utf-16"),
        pytest.param(lambda text: text.encode("utf-16-be"), id="utf-16-no-bom"),
        pytest.param(lambda text: text.replace("C1-D1", "C1–D1").encode("cp1252"), id="windows-1252"),
        pytest.param(
            lambda text: text.upper().replace("ZOË", "Zoë").replace("CARD", "card").encode(), id="capitals"
        ),
        pytest.param(lambda text: text.replace("\n", " \n\n").encode(), id="blank-lines"),
        pytest.param(lambda text: f"Puzzles for May, from the desk\n\n{text}".encode(), id="title"),
        pytest.param(lambda text: text.replace(" ", "\u00a0\u200b\u2009").encode(), id="odd-spaces"),
        pytest.param(lambda text: text.rstrip().encode(), id="no-last-newline"),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(clean, save):
    assert boards(decode(save(clean))) == boards(clean)


@pytest.mark.parametrize(
    ("old", "new"),
    [
        *(("round-trip", name) for name in ("Round Trip", "roundtrip", "round_trip", "RT", "round–trip")),
        *(("borderless-walk", name) for name in ("Borderless Walk:", "BW")),
        *(("3x2", size) for size in ("3 X 2", "3×2", "3*2", "3 by 2", "(3x2)")),
        *(
            ("0 . .", slots)
            for slots in ("0,.,.", "0; -; -", "0\t_\t_", "0,,", "0 x x", "0 ? ?", "0..", "0 — —")
        ),
        ("0 . .", "[0, null, null]  # from JSON"),
        *(
            ("C1-D1", link)
            for link in ("d1-c1", "C1 - D1", "C1—D1", "C1−D1", "C1-D1, D1-C1", "C1->D1", "C1D1")
        ),
        *(("B3 B4", cells) for cells in ("b4,b3", "B3; B4; B3", "B3\tB4")),
        ("left: 2 .", f"left: 2 .  # after {RT}2/2/n"),
        ("round-trip", "Puzzles of 3x2\nround-trip"),
        ("H: 0\nV: 2", "H = 0, V = 2"),
        ("top:", "right:\ntop ="),
    ],
)
def test_usual_spellings(old, new):
    assert boards(TEXT.replace(old, new)) == boards(TEXT)


@pytest.mark.parametrize(
    "table",
    [
        CSV.replace(",", ";"),
        CSV.replace(",", "\t"),
        "sep=;\n" + CSV.replace(",", ";"),
        "My boards,,,,\n,,,,\n" + CSV.replace("\n", ",,\n,,,,\n"),
        CSV.replace(",3,2,", ",3.0,2.0,").replace("0 . .", '"0, ., ."'),
        CSV.replace(",", " , "),
        CSV.replace("\n", ",note\n"),
        "\n".join(",".join(f'"{cell}"' for cell in line.split(",")[::-1]) for line in CSV.splitlines()),
    ],
)
def test_spreadsheet_habits(table):
    assert boards(table) == boards(TEXT)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (CSV.replace("0 . .", "0,.,.").replace("2 .,,,,,", "2 .,,,,,,2"), "line 2"),
        (CSV.replace("bottom", "botom"), "did you mean 'bottom'"),
        (CSV.replace("bottom", "top"), "two columns named 'top'"),
        (CSV.replace(",,,,,B3", ",2,,,,B3"), "Borderless Walk has no such clue"),
        (CSV.replace("Zoë", '"Zoë'), "line 2: a quotation mark"),
    ],
)
def test_an_ambiguous_table_is_not_guessed_at(table, cause):
    with pytest.raises(InputError, match=cause):
        boards(table)


@pytest.mark.parametrize(
    "message",
    [
        f"Try this one: {URL}.",
        f"<{URL}>",
        f"> ({URL}), it's good!",
        f"[{URL[:-3]}…]({URL})",
        f"<{URL}|{URL[:-2]}>",
        f'<a href="{URL}">{URL[:-2]}</a>',
        f"{URL}/",
        f"{URL}=&fbclid=abc",
        f"{URL}&amp;utm_source=mail#top",
        f"https://mail.example/safelinks?url={quote(URL, safe='')}&data=05",
        f"Hello,\n\n{URL[:-2]}\n{URL[-2:]}\n\nSent from https://example.org/p?id=7",
        f"{URL[:-2]}=\n{URL[-2:]}",
        "puzz.link/p?roundtrip/3/2/0k2i",
        "http://pzv.jp/p.html?roundtrip_edit/3/2/0k2i",
        "https://pzprxs.vercel.app/p?type=editor&roundtrip_play/v:/3/2/0k2i/",
    ],
)
def test_urls_from_chat_and_mail(message):
    assert puzzle(message) == puzzle(TINY)


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        *(f"{sign}x" for sign in "+-@＝＋－＠"),
        "'=x",
        " =x",
        "a;=b",
        'say "hi" # now',
        "round-trip 4x4",
        URL,
    ],
)
def test_any_id_survives_and_none_can_run_as_a_formula(name):
    entry = replace(boards(TINY)[0], id=name)
    deck = Deck(genre_of(entry.puzzle), "", (entry,))
    assert boards(board_text.write(deck)) == [entry]
    for delimiter in ",;":
        cells = [
            cell
            for row in csv.reader(io.StringIO(board_csv.write(deck)), delimiter=delimiter)
            for cell in row
        ]
        assert not any(cell.lstrip().startswith(tuple("=+-@＝＋－＠")) for cell in cells)
    resaved = io.StringIO()
    csv.writer(resaved, delimiter=";", quoting=csv.QUOTE_ALL).writerows(
        csv.reader(io.StringIO(board_csv.write(deck)))
    )
    assert boards(resaved.getvalue()) == [entry]


def times(tmp_path, text):
    (tmp_path / "times.csv").write_text(text, "utf-8")
    return read_playtest(tmp_path / "times.csv")


def test_playtest_times(tmp_path):
    text = "Made-up times\nID;Time (s);Player;Hint\nA;83,5;p1;no\n\nB;1:23.5;;Gentle\nC;1:02:03\nD;90 s;;0\n"
    assert [(s.seconds, s.hinted) for s in times(tmp_path, text)] == [
        (83.5, False),
        (83.5, True),
        (3723, False),
        (90, False),
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("id,time\nA,83,5", "line 2: '5' lies beyond the last column"),
        ("id;time\nA;1.234", "thousands or a decimal"),
        ("id,time\nA,1:75", "line 2: time '1:75'"),
        ("id,time\nA,-4", "line 2: time '-4'"),
        ("id,time,hint\nA,4,perhaps", "hint is 'perhaps'"),
        ("id,time\nA,02:30:00\nB,04:10:00\nC,01:05:00", "takes m:ss for h:mm"),
        ("puzzle,rating\nA,4", "columns id and time"),
    ],
)
def test_doubtful_playtest_times_are_refused(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        times(tmp_path, text)


SCRAPS = st.sampled_from(
    [*'\n\t ,;:"#-./0129xAz{}[]=\\%\x00é²', "null", "1e999", "true", "[]", "{}", "9" * 30]
)


@st.composite
def damaged(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        text = (
            text[:start]
            + draw(SCRAPS | st.just(""))
            + text[start + draw(st.sampled_from([0, 1, 1, 3, 9, 999])) :]
        )
    return text


def one_card_deck():
    deck = load_deck(CARDS)
    return replace(
        deck, entries=deck.entries[:1], origin={"funnel": deck.origin["funnel"][:1], "rejected": ["32/10"]}
    ).dumps()


@pytest.mark.slow
@pytest.mark.parametrize(
    "clean", [TEXT, CSV, PZPRV3, URL, one_card_deck()], ids=["text", "csv", "pzprv3", "url", "deck"]
)
@settings(max_examples=300)
@given(st.data())
def test_damaged_text_gives_boards_or_a_clear_error(clean, data):
    try:
        found = boards(decode(data.draw(damaged(clean)).encode()))
    except InputError as error:
        assert len(str(error)) > 10
    else:
        assert found
        for entry in found:
            assert puzzle(board_text.write_board(entry)) == entry.puzzle


@pytest.mark.slow
@pytest.mark.parametrize(
    ("clean", "read"),
    [
        ("id,time,hint\nA,1:20,no\n", read_playtest),
        (standard_text(), load_recipes),
        ("A1-B1 B1-B2 B2-A2", lambda path: [read_answer(puzzle(TINY), decode(path.read_bytes()))]),
    ],
    ids=["playtest", "recipe", "answer"],
)
@settings(max_examples=200)
@given(st.data())
def test_other_damaged_files_give_a_result_or_a_clear_error(tmp_path_factory, clean, read, data):
    path = tmp_path_factory.getbasetemp() / "damaged"
    path.write_bytes(data.draw(damaged(clean)).encode())
    try:
        assert isinstance(read(path), list)
    except InputError as error:
        assert len(str(error)) > 10
