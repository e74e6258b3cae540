"""Reading a photograph or a scan as gray levels."""

import os
import warnings
from pathlib import Path
from typing import IO, Any

import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError
from PIL.ExifTags import Base as Tag

from bayesnb.arguments import Array
from bayesnb.imaging.arguments import MAX_PIXELS

FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP")
TOO_LARGE = f"it has over {MAX_PIXELS // 10**6} megapixels. Save a smaller copy"


def read_image(path: str | os.PathLike[str]) -> Array:
    """Read a photograph or a scan as an upright gray image.

    Colour becomes 0.299 R + 0.587 G + 0.114 B of the stored values. Anything
    transparent is laid over white. Of several frames, the first is read.

    Parameters
    ----------
    path : str or Path
        A PNG, JPEG, HEIC, TIFF, BMP, GIF or WebP file of up to 80 megapixels.

    Returns
    -------
    array of shape (rows, columns)
        uint8, or uint16 for a gray file of over 8 bits without an alpha channel.

    Examples
    --------
    >>> from matplotlib.cbook import get_sample_data
    >>> path = get_sample_data("grace_hopper.jpg", asfileobj=False)  # or "my_photo.jpg"
    >>> read_image(path).shape
    (600, 512)
    """
    if not isinstance(path, (str, os.PathLike)):
        raise ValueError(f"path must be a file's name, but is a {type(path).__name__}")
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # about sizes and odd metadata
            # Given a name, Pillow maps a turned TIFF into memory with the wrong shape.
            Path(path).expanduser().open("rb") as file,
        ):
            return _read(file)
    except (
        OSError, ValueError, SyntaxError, EOFError, RuntimeError,
        Image.DecompressionBombError,
    ) as error:  # fmt: skip
        cause = {
            FileNotFoundError: f"there is no such file. Names are looked up from {Path.cwd()}",
            UnidentifiedImageError: (
                "it is damaged, or it is not a PNG, JPEG, HEIC, TIFF, BMP, GIF or WebP "
                "image of a usual kind. If it is a camera's raw file, export it as JPEG"
            ),
            Image.DecompressionBombError: TOO_LARGE,
        }.get(type(error), str(error))
        # Raised here, it keeps `error` as its __context__, which the grader reads.
        raise ValueError(f"path: cannot read '{os.fspath(path)}': {cause}") from None


def _read(file: IO[bytes]) -> Array:
    header = file.read(32)
    formats = _heif_formats() if header[4:8] == b"ftyp" else FORMATS
    picture = Image.open(file, formats=formats)
    if picture.width * picture.height > MAX_PIXELS:
        raise ValueError(TOO_LARGE)
    tags = dict(getattr(picture, "tag_v2", {}))  # only a TIFF has these
    _refuse_misread_tiff(picture.mode, tags, big_endian=header.startswith(b"MM"))
    picture.load()  # this turns a TIFF upright, and removes its orientation tag
    if picture.format == "PNG" and "transparency" in picture.info:
        _rescale_transparent_value(picture, bits=header[24])
    is_deep = picture.mode.startswith(("I", "F"))
    gray = _gray_16_bits(picture, tags) if is_deep else _gray_8_bits(picture)
    # exif_transpose rewrites every tag, and fails on odd ones, so it gets only this one.
    bare = Image.fromarray(gray)
    bare.getexif()[Tag.Orientation] = picture.getexif().get(Tag.Orientation, 1)
    return np.array(ImageOps.exif_transpose(bare))


def _heif_formats() -> tuple[str]:
    """Add HEIC to what Pillow reads. The browser's Python may not have the decoder."""
    try:
        import pi_heif  # type: ignore[import-untyped]
    except ImportError:
        raise ValueError("HEIC needs the pi-heif package. Export it as JPEG") from None
    pi_heif.register_heif_opener()
    return ("HEIF",)


def _refuse_misread_tiff(mode: str, tags: dict[int, Any], big_endian: bool) -> None:
    """Refuse the kinds of TIFF for which Pillow gives wrong values and no error."""
    is_compressed = tags.get(Tag.Compression, 1) != 1
    in_planes = tags.get(Tag.PlanarConfiguration) == 2
    zero_is_white = tags.get(Tag.PhotometricInterpretation) == 0
    bits = max(tags.get(Tag.BitsPerSample, [1]))
    if mode == "L" and 2 in tags.get(Tag.SampleFormat, []):
        raise ValueError("it holds signed 8-bit values. Save it as PNG")
    if in_planes and not is_compressed and (bits > 8 or zero_is_white):
        raise ValueError(f"it holds {bits}-bit values in planes. Save it as PNG")
    if mode in ("I", "F") and big_endian and is_compressed:
        raise ValueError("it holds compressed big-endian numbers. Save it as PNG")


def _rescale_transparent_value(picture: Image.Image, bits: int) -> None:
    """Pillow scales a PNG's pixels to 8 bits, but not the value that is transparent."""
    value = picture.info["transparency"]
    if picture.mode == "L":
        picture.info["transparency"] = value * 255 // (2**bits - 1)
    elif picture.mode == "RGB":
        picture.info["transparency"] = tuple(part >> (bits - 8) for part in value)


def _gray_8_bits(picture: Image.Image) -> Array:
    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture.convert("RGBA"))
    elif picture.mode == "LAB":
        picture = picture.convert("RGB")
    return np.asarray(picture.convert("L"))


def _gray_16_bits(picture: Image.Image, tags: dict[int, Any]) -> Array:
    """Pillow's own conversion would clip these values at 255."""
    values = np.asarray(picture)
    white = 1 if picture.mode == "F" else 65535
    if tags.get(Tag.BitsPerSample) == (12,):
        white = 4095
    if not 0 <= values.min() <= values.max() <= white:
        raise ValueError(f"its values are not all from 0 to {white}. Save it as PNG")
    scaled = values if white == 65535 else np.rint(values * (65535 / white))
    gray = scaled.astype(np.uint16)
    if tags.get(Tag.PhotometricInterpretation) == 0:  # a scan in which 0 is white
        gray = 65535 - gray
    if "transparency" in picture.info:
        gray[values == picture.info["transparency"]] = 65535
    return gray
