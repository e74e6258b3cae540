"""Reading what `savefig` writes."""

import io

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter


def saved(picture, **options):
    file = io.BytesIO()
    picture.figure.savefig(file, **options)
    return file.getvalue()


def saved_pixels(picture, **options):
    png = saved(picture, format="png", **options)
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))


def blurred_difference(first, second):
    """The largest difference between two images, apart from their finest detail."""
    return np.abs(gaussian_filter(first.astype(float) - second, (2, 2, 0))).max()
