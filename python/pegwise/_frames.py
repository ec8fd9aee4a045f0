"""A board as an array of pixels, for recording and watching episodes."""

import colorsys
from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

_PAPER, _WOOD = 255, 110
# Rows are sized to make a frame about this high. They are even, as video codecs need.
_HEIGHT = 192


def frame(position: Sequence[int], pegs: int) -> NDArray[np.uint8]:
    """Height by width by RGB. `position` has the peg of each disk, smallest first."""
    disks = len(position)
    half = max(1, _HEIGHT // 2 // (disks + 3))
    row, column = 2 * half, 2 * half * (disks + 2)
    image = np.full((row * (disks + 3), column * pegs, 3), _PAPER, np.uint8)
    floor, thickness = len(image) - row, max(1, half // 4)
    image[floor:] = _WOOD
    axes, tops = [column * peg + column // 2 for peg in range(pegs)], [floor] * pegs
    for axis in axes:
        image[row:floor, axis - thickness : axis + thickness] = _WOOD
    for disk, peg in reversed(list(enumerate(position))):
        tops[peg] -= row
        top, axis, radius = tops[peg], axes[peg], half * (disk + 2)
        colour = colorsys.hsv_to_rgb(disk / disks, 0.65, 0.85)
        image[top : top + row, axis - radius : axis + radius] = [255 * part for part in colour]
    return image
