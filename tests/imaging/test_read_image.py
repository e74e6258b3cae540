import struct
import zlib

import numpy as np
import pytest
import tifffile
from numpy.testing import assert_allclose, assert_array_equal
from PIL import Image
from PIL.PngImagePlugin import putchunk

from bayesnb.imaging import read_image

# Large flat patches, so that lossy formats keep them.
COLORS = np.array(
    [[(255, 0, 0), (0, 255, 0), (0, 0, 255)], [(0, 0, 0), (128,) * 3, (255,) * 3]]
)
RGB = COLORS.repeat(32, 0).repeat(32, 1).astype(np.uint8)
GRAY = COLORS @ [0.299, 0.587, 0.114]
DEEP = np.array([[0, 256, 32768, 65535]], np.uint16)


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
@pytest.mark.parametrize(("orientation", "turns"), [(3, 2), (6, -1), (8, 1)])
def test_a_photograph_comes_out_upright(tmp_path, suffix, orientation, turns):
    exif = Image.Exif()
    exif[0x0112] = orientation
    gray = saved(tmp_path, Image.fromarray(RGB), suffix, exif=exif)
    assert_allclose(gray[16::32, 16::32], np.rot90(GRAY, turns), atol=2)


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
    tifffile.imwrite(tmp_path / "floats.tif", DEEP.astype(np.float32))
    for name, cause in [
        ("missing.png", "no such file"),
        ("other.ppm", "not a PNG, JPEG"),
        ("huge.png", "80 megapixels"),
        ("cut.jpg", "[Tt]runcated"),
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
    with (tmp_path / "a.png").open("wb") as file:
        file.write(b"\x89PNG\r\n\x1a\n")
        putchunk(file, b"IHDR", struct.pack(">IIBBBBB", 2, 1, depth, color, 0, 0, 0))
        putchunk(file, b"tRNS", bytes.fromhex(key))
        putchunk(file, b"IDAT", zlib.compress(bytes.fromhex("00" + row)))
        putchunk(file, b"IEND")
    assert read_image(tmp_path / "a.png").tolist() == [[255, 170]]


def test_floats_that_pillow_would_garble_are_refused(tmp_path):
    floats = np.float32([[0, 0.5, 1]])
    tifffile.imwrite(tmp_path / "a.tif", floats, byteorder=">", compression="zlib")
    with pytest.raises(ValueError, match="big-endian"):
        read_image(tmp_path / "a.tif")
