"""The only importer of typst. Text goes in as JSON data, never as markup."""

import json
import os
import pickle
import shutil
import sys
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import contextmanager
from io import BytesIO
from pathlib import Path
from subprocess import PIPE, Popen
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from loopdeck.errors import InputError, LoopdeckError
from loopdeck.publish.print.common.typeface import font_folders

_TEMPLATES = Path(__file__).parents[1] / "templates"
#: What typst sees as "/", so that a genre's pages and the shared ones can import each other.
ROOT = Path(__file__).parents[3]
#: Typst keeps much of its memory for the next document, so one with this much data gets its own process.
LONG = 500_000
_MOST_PIXELS_ACROSS = 3000


class Pdf(NamedTuple):
    content: bytes
    pages: int
    #: The values that it leaves under the label <fact>.
    facts: list[Any]


def pdf(template: str, data: Any, fonts: Sequence[Path] = ()) -> Pdf:
    """It has passed typst's PDF/UA-1 check."""
    text = json.dumps(data)
    if len(text) < LONG:
        return Pdf(*_typeset(template, text, fonts))
    # Not multiprocessing, which would run a caller's script again.
    command = [sys.executable, "-P", "-m", __name__, template, *map(str, fonts)]
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
    process = Popen(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=environment)
    with process, ThreadPoolExecutor(1) as thread:
        try:
            talk = thread.submit(process.communicate, text.encode())
            while wait([talk], 0.05).not_done:  # the desk can cancel a job only between two waits
                pass
        finally:
            process.kill()
    output, errors = talk.result()
    if process.returncode:
        reason = errors.decode(errors="replace").strip()
        raise LoopdeckError(reason or "the typesetter was killed; is the machine out of memory?")
    return Pdf(*pickle.loads(output))


def bare(content: bytes, language: str) -> bytes:
    """A PDF's pages, without its bookmarks, metadata and tags."""
    from pypdf import PdfReader, PdfWriter
    from pypdf.generic import NameObject, TextStringObject

    writer, result = PdfWriter(), BytesIO()
    writer.append(PdfReader(BytesIO(content)), import_outline=False)
    writer.metadata = None
    writer.root_object[NameObject("/Lang")] = TextStringObject(language)
    writer.write(result)
    return result.getvalue()


def _typeset(template: str, text: str, fonts: Sequence[Path]) -> tuple[bytes, int, list[Any]]:
    with _compiler(template, text, fonts) as compiler:
        content = compiler.compile(format="pdf", pdf_standards="ua-1")
        pages = json.loads(compiler.query("<last-page>", field="value", one=True))
        return content, pages, json.loads(compiler.query("<fact>", field="value"))


def probe(template: str, data: Any, fonts: Sequence[Path], label: str) -> list[Any]:
    """The values that a document leaves under a label, once it is laid out."""
    with _compiler(template, json.dumps(data), fonts) as compiler:
        return list(json.loads(compiler.query(f"<{label}>", field="value")))


def pngs(template: str, data: Any, ppi: float, width: float, fonts: Sequence[Path] = ()) -> list[bytes]:
    """One for each page, in greys. Each stores its resolution, so that it is placed at its true size.
    `width` is roughly the page's, in points."""
    # Typst drops a row and a column of a picture's pixels, which may be most of a thin line. So draw finer.
    fineness = max(1, min(4, int(_MOST_PIXELS_ACROSS / (ppi * width / 72))))
    with _compiler(template, json.dumps(data), fonts) as compiler:
        pages = compiler.compile(format="png", ppi=fineness * ppi)
    return [_grey(page, ppi, fineness) for page in ([pages] if isinstance(pages, bytes) else pages)]


def svg(template: str, data: Any, fonts: Sequence[Path] = ()) -> bytes:
    """A document of one page, with its letters as outlines."""
    with _compiler(template, json.dumps(data), fonts) as compiler:
        return bytes(compiler.compile(format="svg"))


def _grey(png: bytes, ppi: float, fineness: int) -> bytes:
    from PIL import Image

    result = BytesIO()
    Image.open(BytesIO(png)).convert("L").reduce(fineness).save(result, "png", dpi=(ppi, ppi))
    return result.getvalue()


def family(fonts: Sequence[Path]) -> str:
    """What typst calls a publisher's own font; empty if there is none."""
    if not fonts:
        return ""
    with _fonts([], fonts) as found:
        names: list[str] = found.families()
    if len(names) != 1:
        raise InputError(f"its files must be of one family, but they hold {', '.join(names) or 'none'}")
    return names[0]


@contextmanager
def _fonts(folders: list[Path], files: Sequence[Path]) -> Iterator[Any]:
    import typst

    with TemporaryDirectory() as own:  # typst takes only whole folders
        for number, file in enumerate(files):
            shutil.copyfile(file, Path(own, f"{number}{file.suffix}"))
        paths = [own, *map(str, folders)]
        yield typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=paths)


@contextmanager
def _compiler(template: str, text: str, fonts: Sequence[Path]) -> Iterator[Any]:
    import typst

    inputs = {"data": text}
    try:
        with _fonts(font_folders(), fonts) as found:
            yield typst.Compiler(_TEMPLATES / template, root=ROOT, font_paths=found, sys_inputs=inputs)
    except typst.TypstError as error:
        raise LoopdeckError(f"the pages could not be typeset: {error}") from None


if __name__ == "__main__":
    try:
        made = _typeset(sys.argv[1], sys.stdin.read(), [*map(Path, sys.argv[2:])])
    except LoopdeckError as error:
        sys.exit(str(error))
    pickle.dump(made, sys.stdout.buffer)
