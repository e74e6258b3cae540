import itertools
import struct
import sys
import zlib
from pathlib import Path

import numpy as np
import pytest
import tifffile
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image

from bayesnb.imaging import read_image

# Large flat patches, so that lossy formats keep them.
COLORS = np.array(
    [[(255, 0, 0), (0, 255, 0), (0, 0, 255)], [(0, 0, 0), (128,) * 3, (255,) * 3]]
)
RGB = COLORS.repeat(32, 0).repeat(32, 1).astype(np.uint8)
GRAY = COLORS @ [0.299, 0.587, 0.114]
DEEP = np.array([[0, 256, 32768, 65535]], np.uint16)
# COLORS in patches of 64 pixels, written by pillow-heif. Like an iPhone's upright
# photograph, it has both a rotation of its own and orientation 6 in its EXIF tags.
HEIC = Path(__file__).with_name("turned.heic")


def saved(tmp_path, picture, suffix, **options):
    picture.save(tmp_path / f"picture.{suffix}", **options)
    return read_image(tmp_path / f"picture.{suffix}")


@pytest.mark.parametrize(
    ("suffix", "mode"),
    [
        *(("png", mode) for mode in ("RGB", "RGBA", "P", "L", "LA")),
        *(("JPG", mode) for mode in ("RGB", "L", "CMYK")),
        *(("tif", mode) for mode in ("RGB", "RGBA", "CMYK", "P", "LAB")),
        *[
            ("bmp", "RGB"),
            ("bmp", "P"),
            ("gif", "P"),
            ("webp", "RGB"),
            ("webp", "RGBA"),
        ],
    ],
)
def test_every_format_and_mode_gives_the_same_gray(tmp_path, suffix, mode):
    picture = Image.fromarray(RGB)
    picture = picture.quantize(8) if mode == "P" else picture.convert(mode)
    gray = saved(tmp_path, picture, suffix)
    assert (gray.dtype, gray.shape, gray.flags.writeable) == (np.uint8, (64, 96), True)
    rows = slice(
        mode == "LAB", None
    )  # 8-bit Lab cannot hold the pure primaries exactly
    assert_allclose(gray[16::32, 16::32][rows], GRAY[rows], atol=2)


@pytest.mark.parametrize("suffix", ["jpg", "png", "webp", "tif"])
@pytest.mark.parametrize(
    ("orientation", "upright"),
    [
        (2, GRAY[:, ::-1]),
        (3, GRAY[::-1, ::-1]),
        (4, GRAY[::-1]),
        (5, GRAY.T),
        (6, np.rot90(GRAY, -1)),
        (7, GRAY[::-1, ::-1].T),
        (8, np.rot90(GRAY)),
    ],
)
def test_a_photograph_comes_out_upright(tmp_path, suffix, orientation, upright):
    exif = Image.Exif()
    exif[0x0112] = orientation
    gray = saved(tmp_path, Image.fromarray(RGB), suffix, exif=exif)
    assert_allclose(gray[16::32, 16::32], upright, atol=2)


def test_a_photograph_taken_below_sea_level_comes_out_upright(tmp_path):
    # Pillow cannot write this altitude, which is a signed fraction: −25 / 2.
    exif = b"Exif\0\0MM" + bytes.fromhex(
        "002a 00000008"
        "0002 0112 0003 00000001 00060000 8825 0004 00000001 00000026 00000000"
        "0001 0006 000a 00000001 00000038 00000000 ffffffe7 00000002"
    )
    gray = saved(tmp_path, Image.fromarray(RGB), "jpg", exif=exif)
    assert_allclose(gray[16::32, 16::32], np.rot90(GRAY, -1), atol=2)
    with Image.open(tmp_path / "picture.jpg") as picture:
        assert picture.getexif().get_ifd(0x8825) == {6: -12.5}


def test_a_heic_comes_out_upright_whatever_its_name(tmp_path):
    (tmp_path / "renamed.jpg").write_bytes(HEIC.read_bytes())
    for path in (HEIC, tmp_path / "renamed.jpg"):
        gray = read_image(path)
        assert (gray.dtype, gray.shape) == (np.uint8, (192, 128))
        assert_allclose(gray[32::64, 32::64], np.rot90(GRAY, -1), atol=2)


def test_only_heic_needs_its_decoder(tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "pi_heif", None)
    assert saved(tmp_path, Image.fromarray(RGB), "jpg").shape == (64, 96)
    with pytest.raises(ValueError, match="needs the pi-heif package"):
        read_image(HEIC)


def test_the_error_for_a_missing_file_keeps_its_context_for_the_grader(tmp_path):
    with pytest.raises(ValueError, match="no such file") as caught:
        read_image(tmp_path / "missing.png")
    assert isinstance(caught.value.__context__, FileNotFoundError)


def test_sixteen_bits_are_kept(tmp_path):
    for suffix in ("png", "tif"):
        gray = saved(tmp_path, Image.fromarray(DEEP), suffix)
        assert gray.dtype == np.uint16
        assert_array_equal(gray, DEEP)
    for values, options in [
        (DEEP, {"byteorder": ">"}),
        (65535 - DEEP, {"photometric": "miniswhite"}),
        ((DEEP / 65535).astype(np.float32), {}),
    ]:
        tifffile.imwrite(tmp_path / "scan.tif", values, **options)
        assert_array_equal(read_image(tmp_path / "scan.tif"), DEEP)
    tifffile.imwrite(tmp_path / "colour.tif", RGB.astype(np.uint16) * 257)
    assert_allclose(read_image(tmp_path / "colour.tif")[16::32, 16::32], GRAY, atol=1)


def test_transparency_lies_over_white(tmp_path):
    rgba = Image.fromarray(np.array([[(0, 0, 0, a) for a in (0, 128, 255)]], np.uint8))
    assert saved(tmp_path, rgba, "png").tolist() == [[255, 127, 0]]
    assert saved(tmp_path, rgba.convert("LA"), "png").tolist() == [[255, 127, 0]]
    keyed = Image.fromarray(np.array([[0, 9]], np.uint8))
    for suffix in ("png", "gif"):
        assert saved(tmp_path, keyed, suffix, transparency=0).tolist() == [[255, 9]]
    assert (
        saved(tmp_path, Image.fromarray(DEEP), "png", transparency=256)[0, 1] == 65535
    )


def test_one_bit_scans_and_files_of_several_frames(tmp_path):
    scan = Image.fromarray(np.array([[False, True]]))
    assert saved(tmp_path, scan, "tif", compression="group4").tolist() == [[0, 255]]
    first, second = (Image.new("RGB", (8, 8), color) for color in ("white", "black"))
    for suffix in ("gif", "tif", "mpo", "webp"):
        assert (
            saved(tmp_path, first, suffix, save_all=True, append_images=[second]).min()
            > 250
        )


def test_anything_else_gets_a_clear_error(tmp_path):
    Image.fromarray(RGB).save(tmp_path / "whole.jpg")
    Image.fromarray(RGB).save(tmp_path / "other.ppm")
    Image.new("1", (9000, 9000)).save(tmp_path / "huge.png")
    (tmp_path / "cut.jpg").write_bytes((tmp_path / "whole.jpg").read_bytes()[:-200])
    (tmp_path / "cut.heic").write_bytes(HEIC.read_bytes()[:-100])
    tifffile.imwrite(tmp_path / "floats.tif", DEEP.astype(np.float32))
    for name, cause in [
        ("missing.png", "no such file"),
        ("other.ppm", "not a PNG, JPEG"),
        ("huge.png", "80 megapixels"),
        ("cut.jpg", "[Tt]runcated"),
        ("cut.heic", "damaged"),
        ("floats.tif", "not all from 0 to 1"),
        ("", "directory|denied"),
    ]:
        with pytest.raises(ValueError, match=f"path: cannot read .*({cause})"):
            read_image(tmp_path / name)
    with pytest.raises(ValueError, match="path must be a file's name"):
        read_image(RGB)


@pytest.mark.parametrize("dtype", [np.uint8, np.uint16])
def test_a_turned_uncompressed_gray_tiff_comes_out_upright(tmp_path, dtype):
    values = 40 * np.arange(6, dtype=dtype).reshape(2, 3)
    gray = saved(tmp_path, Image.fromarray(values), "tif", tiffinfo={274: 6})
    assert_array_equal(gray, np.rot90(values, -1))


@pytest.mark.parametrize(
    ("depth", "color", "row", "key"),
    [
        (2, 0, "60", "0001"),
        (4, 0, "5a", "0005"),
        (16, 2, "55" * 6 + "aa" * 6, "55" * 6),
    ],
)
def test_a_transparent_value_is_found_at_any_depth(tmp_path, depth, color, row, key):
    png = b"\x89PNG\r\n\x1a\n"
    for chunk in [
        b"IHDR" + struct.pack(">IIBBBBB", 2, 1, depth, color, 0, 0, 0),
        b"tRNS" + bytes.fromhex(key),
        b"IDAT" + zlib.compress(bytes.fromhex("00" + row)),
        b"IEND",
    ]:
        png += (len(chunk) - 4).to_bytes(4) + chunk + zlib.crc32(chunk).to_bytes(4)
    (tmp_path / "a.png").write_bytes(png)
    assert read_image(tmp_path / "a.png").tolist() == [[255, 170]]


@pytest.mark.parametrize("dtype", ["u1", "u2", "u4", "i2", "i4", "f4"])
@pytest.mark.parametrize("layout", ["gray", "contig", "separate"])
def test_a_tiff_is_read_correctly_or_refused(tmp_path, dtype, layout):
    white = {"u1": 255, "i2": 32767, "f4": 1}.get(dtype, 65535)
    colors = COLORS * 0.9 / 255 * white  # so that the two bytes of a value differ
    gray = colors @ [0.299, 0.587, 0.114]
    values = {"gray": gray, "contig": colors, "separate": np.moveaxis(colors, 2, 0)}
    options = {} if layout == "gray" else {"photometric": "rgb", "planarconfig": layout}
    for order, compression in itertools.product("<>", [None, "zlib"]):
        options |= {"byteorder": order, "compression": compression}
        tifffile.imwrite(tmp_path / "a.tif", values[layout].astype(dtype), **options)
        try:
            result = read_image(tmp_path / "a.tif")
        except ValueError:
            is_usual = dtype == "u1" or (dtype == "u2" and layout != "separate")
            assert not is_usual
        else:
            fraction = result / np.iinfo(result.dtype).max
            expected = gray / (65535 if dtype == "i2" else white)
            assert_allclose(fraction, expected, atol=1.5 / np.iinfo(result.dtype).max)


@pytest.mark.parametrize(
    ("values", "options", "cause"),
    [
        (np.int8([[-100, 0, 100]]), {}, "signed 8-bit"),
        (np.float32([[0, 1]]), {"byteorder": ">", "compression": "zlib"}, "big-endian"),
        (
            np.ones((3, 2, 2), np.uint16),
            {"photometric": "rgb", "planarconfig": "separate"},
            "16-bit values in planes",
        ),
    ],
)
def test_a_tiff_that_pillow_misreads_is_refused(tmp_path, values, options, cause):
    tifffile.imwrite(tmp_path / "a.tif", values, **options)
    with pytest.raises(ValueError, match=cause):
        read_image(tmp_path / "a.tif")


def test_a_scan_in_planes_is_not_read_as_its_negative(tmp_path):
    tags = {262: 0, 284: 2}  # 0 is white; planes
    with pytest.raises(ValueError, match="in planes"):
        saved(tmp_path, Image.fromarray(RGB[..., 0]), "tif", tiffinfo=tags)
