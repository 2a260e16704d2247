"""A cover's colours, and the publisher's own picture for it."""

from base64 import b64encode
from io import BytesIO
from pathlib import Path
from typing import NamedTuple

from PIL import Image, ImageColor, ImageOps, UnidentifiedImageError

from loopdeck.errors import InputError, quoted
from loopdeck.recipe.printer import INCH

Colour = tuple[int, ...]

#: Volumes take these in turn.
_GROUNDS = ("#14284b", "#0b4640", "#471a4a", "#5c1620", "#24262b")
#: A loop takes the first pair that stands out from the ground.
_SHADES = (("#ffd84d", "#ff6f61"), ("#ffffff", "#ffd84d"), ("#14284b", "#7a1f5c"), ("#000000", "#000000"))
_STANDS_OUT = 3  # as a ratio of contrast
_FORMATS = ("PNG", "JPEG", "TIFF")


class Palette(NamedTuple):
    ground: str
    #: A little lighter or darker than the ground.
    tile: str
    ink: str
    shades: tuple[str, str]


def palette(colour: str, volume: int = 1) -> Palette:
    """With no colour, the volume's own."""
    ground = _read_colour(colour.strip() or _GROUNDS[(volume - 1) % len(_GROUNDS)])
    ink = max(("#ffffff", "#000000"), key=lambda ink: _contrast(ink, ground))
    tile = tuple(round(0.91 * a + 0.09 * b) for a, b in zip(ground, ImageColor.getrgb(ink), strict=True))
    clear = (pair for pair in _SHADES if all(_contrast(shade, ground) >= _STANDS_OUT for shade in pair))
    return Palette(f"#{bytes(ground).hex()}", f"#{bytes(tile).hex()}", ink, next(clear, (ink, ink)))


def _read_colour(text: str) -> Colour:
    try:
        colour = ImageColor.getrgb(text)
    except ValueError:
        colour = None
    if not colour or len(colour) > 3 or max(colour) > 255:
        raise InputError(f'colour cannot be {quoted(text)}; give one such as "#14284b" or "teal"')
    return colour


def _contrast(name: str, ground: Colour) -> float:
    """As WCAG defines it."""
    darker, lighter = sorted(map(_luminance, (ImageColor.getrgb(name), ground)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    shares = (value / 255 for value in colour)
    red, green, blue = (v / 12.92 if v <= 0.04045 else ((v + 0.055) / 1.055) ** 2.4 for v in shares)
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


def read_picture(path: Path) -> Image.Image:
    """The right way up."""
    try:
        with Image.open(path, formats=_FORMATS) as file:
            picture = ImageOps.exif_transpose(file)
    except UnidentifiedImageError:
        raise InputError(f"{path}: not a picture in one of {', '.join(_FORMATS)}") from None
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise InputError(f"{path}: cannot be read ({getattr(error, 'strerror', None) or error})") from None
    if picture.mode.startswith("I"):  # 16-bit greys, which Pillow would clip to white
        picture = picture.convert("I").point(lambda value: value / 256)
    return picture


def dpi(picture: Image.Image, width: float, height: float) -> int:
    """When it fills a box of this size."""
    return round(INCH * min(picture.width / width, picture.height / height))


def filling(picture: Image.Image, width: float, height: float, ground: str) -> str:
    """SVG of the picture, cropped about its middle to fill a box. The ground shows through any holes."""
    scale = min(picture.width / width, picture.height / height)
    cropped = ImageOps.fit(picture.convert("RGBA"), (round(scale * width), round(scale * height)))
    flat, content = Image.new("RGB", cropped.size, ground), BytesIO()
    flat.paste(cropped, mask=cropped)
    flat.save(content, "JPEG", quality=95, subsampling=0)
    box = f'width="{width}" height="{height}"'
    link = f"data:image/jpeg;base64,{b64encode(content.getvalue()).decode()}"
    image = f'<image {box} preserveAspectRatio="none" href="{link}"/>'
    return f'<svg xmlns="http://www.w3.org/2000/svg" {box}>{image}</svg>'
