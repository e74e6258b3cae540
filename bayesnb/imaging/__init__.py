"""Part II's mathematics. A pixel is (row, column), counted from the top left."""

from bayesnb.imaging.adjacency import components as components
from bayesnb.imaging.adjacency import shortest_path as shortest_path
from bayesnb.imaging.camera import capture as capture
from bayesnb.imaging.camera import expose as expose
from bayesnb.imaging.files import read_image as read_image
from bayesnb.imaging.levels import quantize as quantize
from bayesnb.imaging.resampling import resize as resize
from bayesnb.imaging.sorter import FishSorter as FishSorter
from bayesnb.imaging.vision import receptor_response as receptor_response
from bayesnb.imaging.vision import relative_luminance as relative_luminance
from bayesnb.imaging.vision import retinal_size as retinal_size
from bayesnb.imaging.vision import screen_gray as screen_gray
from bayesnb.imaging.vision import screen_light as screen_light
