"""Times other libraries for the benchmarks. Prints milliseconds, the best of several runs."""

import os
import subprocess
import sys
import time


def best_of(runs, work):
    def once():
        start = time.perf_counter()
        work()
        return (time.perf_counter() - start) * 1000

    return min(once() for _ in range(runs))


def opencv(png):
    """Labelling from a ready mask, from RGBA in memory, and from the file."""
    import cv2

    def read():
        return cv2.imread(png, cv2.IMREAD_UNCHANGED)

    def mask(rgba):
        return cv2.extractChannel(rgba, 3)

    def label(alpha):
        return cv2.connectedComponentsWithStats(alpha, connectivity=8)

    rgba = read()
    ready = mask(rgba)
    ways = [lambda: label(ready), lambda: label(mask(rgba)), lambda: label(mask(read()))]
    return [best_of(7, way) for way in ways]


def scipy_voxels(raw, side):
    """Labelling a cube of cells, one byte each, and boxing the labels."""
    import numpy as np
    from scipy import ndimage

    cells = np.fromfile(raw, bool).reshape([int(side)] * 3)
    return [best_of(3, lambda: ndimage.find_objects(ndimage.label(cells, np.ones((3, 3, 3)))[0]))]


def open3d_box(xyz):
    import numpy as np
    import open3d

    cloud = open3d.geometry.PointCloud(open3d.utility.Vector3dVector(np.loadtxt(xyz)))
    return [best_of(5, cloud.get_minimal_oriented_bounding_box)]


def process(*command):
    """A whole process: its time, and its peak memory in MB (on Linux)."""
    peaks = []

    def run():
        child = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        _, status, usage = os.wait4(child.pid, 0)
        assert status == 0, command
        peaks.append(usage.ru_maxrss * 1024 / 1e6)

    return best_of(7, run), max(peaks)


if __name__ == "__main__":
    print(*globals()[sys.argv[1]](*sys.argv[2:]))
