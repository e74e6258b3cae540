"""Reading a photograph or a scan as gray levels."""

import os
import warnings
from pathlib import Path

import numpy as np
from PIL import Image, ImageFile, ImageOps, UnidentifiedImageError
from PIL.TiffImagePlugin import BITSPERSAMPLE, PHOTOMETRIC_INTERPRETATION

from bayesnb.arguments import Array
from bayesnb.imaging.arguments import MAX_PIXELS

FORMATS = ("PNG", "JPEG", "TIFF", "BMP", "GIF", "WEBP")


def read_image(path: str | os.PathLike[str]) -> Array:
    """A PNG, JPEG, TIFF, BMP, GIF or WebP file of up to 80 megapixels, as a gray image.

    The result is 2-D and upright, with anything transparent laid over white. Gray files
    of over 8 bits, without alpha, give uint16; others uint8. Colour becomes
    0.299 R + 0.587 G + 0.114 B of the stored values. Of several frames, it is the first.
    """
    if not isinstance(path, (str, os.PathLike)):
        raise ValueError(f"path must be a file's name, but is a {type(path).__name__}")
    too_large = f"it has over {MAX_PIXELS // 10**6} megapixels. Save a smaller copy"
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # about sizes and odd metadata
            # Given a name, Pillow maps a turned TIFF into memory with the wrong shape.
            Path(os.path.expanduser(path)).open("rb") as file,  # noqa: PTH111
            Image.open(file, formats=FORMATS) as picture,
        ):
            if picture.width * picture.height > MAX_PIXELS:
                raise ValueError(too_large)
            tags = dict(getattr(picture, "tag_v2", {}))
            _mend_known_faults(picture)
            ImageOps.exif_transpose(picture, in_place=True)
            if picture.mode.startswith(("I", "F")):
                return _deep_gray(picture, tags)
            return _gray(picture)
    except (
        OSError, ValueError, SyntaxError, EOFError, Image.DecompressionBombError
    ) as error:  # fmt: skip
        cause = {
            FileNotFoundError: f"there is no such file. Names are looked up from {Path.cwd()}",
            UnidentifiedImageError: (
                "it is not a PNG, JPEG, TIFF, BMP, GIF or WebP image of a usual kind. "
                "If it is a phone's HEIC or a camera's raw file, export it as JPEG"
            ),
            Image.DecompressionBombError: too_large,
        }.get(type(error), str(error))
        raise ValueError(f"path: cannot read '{os.fspath(path)}': {cause}") from None


def _mend_known_faults(picture: ImageFile.ImageFile) -> None:
    """Two kinds of file that Pillow would read wrongly without a word."""
    if picture.format == "PNG" and "transparency" in picture.info:
        # It rescales such pixels to 8 bits, but not the value that is transparent.
        stored, key = picture.tile[0].args, picture.info["transparency"]
        if stored in ("L;2", "L;4"):
            picture.info["transparency"] = key * (85 if stored == "L;2" else 17)
        elif stored == "RGB;16B":
            picture.info["transparency"] = tuple(part >> 8 for part in key)
    if (
        picture.mode == "F"
        and picture.tile[0].codec_name == "libtiff"
        and "F;32BF" in str(picture.tile[0].args)
    ):
        raise ValueError("it holds compressed big-endian floats. Save it with 16 bits")


def _gray(picture: Image.Image) -> Array:
    if picture.has_transparency_data:
        white = Image.new("RGBA", picture.size, "white")
        picture = Image.alpha_composite(white, picture.convert("RGBA"))
    elif picture.mode == "LAB":
        picture = picture.convert("RGB")
    return np.array(picture.convert("L"))


def _deep_gray(picture: Image.Image, tiff_tags: dict[int, object]) -> Array:
    """Pillow's own conversion would clip these values at 255."""
    values = np.asarray(picture)
    white = 1 if picture.mode == "F" else 65535
    if tiff_tags.get(BITSPERSAMPLE) == (12,):
        white = 4095
    if not 0 <= values.min() <= values.max() <= white:
        raise ValueError(
            f"its values are not all from 0 to {white}. Save it with 16 bits"
        )
    gray = (values if white == 65535 else np.rint(values * (65535 / white))).astype(
        np.uint16
    )
    if tiff_tags.get(PHOTOMETRIC_INTERPRETATION) == 0:  # a scan in which 0 is white
        gray = 65535 - gray
    if "transparency" in picture.info:
        gray[values == picture.info["transparency"]] = 65535
    return gray
