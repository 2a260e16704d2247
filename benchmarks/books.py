"""The memory that a thick book and a large picture take."""

from pathlib import Path

from pypdf import PdfReader

from harness import LOOPDECK, generate, heading, measure, row


def books() -> None:
    heading("Export", "CPU s", "Peak MB", "Result")
    measure(generate("masyu", "6x6", 8))
    Path("book.toml").write_text('printer = "kdp"\n' + '[[back]]\ntitle = "More"\n' * 515)
    cost = measure(
        (*LOOPDECK, "export", "deck.json", "--format", "book", "--book", "book.toml", "-o", "b.pdf")
    )
    pages = len(PdfReader("b.pdf").pages)
    row("a book with 515 back sections", f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}", f"{pages} pages")

    # Its loop runs round the border.
    end, middle = "2" + "1" * 58 + "2", "1" + "0" * 58 + "1"
    Path("large.txt").write_text("\n".join(["slitherlink 60x60", end, *[middle] * 58, end]))
    measure((*LOOPDECK, "import", "large.txt", "-o", "large.json"))
    cost = measure((*LOOPDECK, "export", "large.json", "--format", "png", "-o", "pictures"))
    count = len([*Path("pictures").glob("*.png")])
    row("the PNGs of a 60x60 Slitherlink", f"{cost.cpu:.1f}", f"{cost.megabytes:.0f}", f"{count} files")
