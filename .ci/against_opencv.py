"""`islands` gives OpenCV's boxes, and oriented boxes have the area of its minAreaRect."""

import math

import cv2
import numpy as np
from PIL import Image

from common import CORPUS, images

compared = 0
for texture in sorted(CORPUS.rglob("*.png")):
    mask = (np.array(Image.open(texture).convert("RGBA"))[..., 3] > 0).astype(np.uint8)
    ours = images("detect", texture, "--method", "islands", "--background", "none", "--oriented")
    boxes = [[image[key] for key in ("x", "y", "width", "height")] for image in ours]
    theirs = cv2.connectedComponentsWithStats(mask, connectivity=8)[2][1:, :4]
    assert sorted(boxes) == sorted(theirs.tolist()), texture

    for image, (x, y, width, height) in zip(ours, boxes):
        pixels = np.argwhere(mask[y : y + height, x : x + width])
        corners = np.concatenate([pixels + step for step in ([0, 0], [0, 1], [1, 0], [1, 1])])
        area = math.prod(cv2.minAreaRect(corners.astype(np.int32))[1])
        assert math.isclose(4 * math.prod(image["oriented"]["half_extents"]), area, rel_tol=1e-4), image
    compared += len(boxes)
assert compared > 1000
print(f"OpenCV agrees on {compared} islands")
