"""Let a student's own photograph, of any size, drive an explorer."""

from os import PathLike

from bayesnb.arguments import ArrayLike, Floats, require
from bayesnb.datasets import photograph
from bayesnb.drawing.raster import fitted_size
from bayesnb.imaging import resize
from bayesnb.imaging.arguments import as_image, white_of


def working_copy(
    image: ArrayLike | None, height: int, width: int, default: str = "camera"
) -> Floats:
    """The image as floats from 0 to 1, averaged down if it is over height × width.

    None stands for the bundled photograph named `default`.
    """
    if isinstance(image, (str, PathLike)):
        raise ValueError("image must be an array: give imaging.read_image(file_name)")
    gray = as_image(photograph(default) if image is None else image)
    kind = gray.dtype.kind
    if gray.ndim != 2 or not (kind in "bf" or (kind == "u" and gray.itemsize <= 2)):
        raise ValueError(
            "image must be 2-D, of uint8, uint16 or floats from 0 to 1, as "
            f"imaging.read_image gives, but is {gray.dtype} of shape {gray.shape}"
        )
    if kind == "f":
        require((gray >= 0) & (gray <= 1), gray, "image must lie from 0 to 1")
    if kind == "b":
        gray = gray.astype("float32")
    small = resize(gray, fitted_size(gray.shape, height, width, max_zoom=1), "area")
    return (small.astype(float) / white_of(gray, None)).clip(0, 1)
