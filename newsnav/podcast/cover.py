"""The cover art: the page's icon, drawn as a square PNG with no transparency."""

from functools import cache

import av
import numpy as np

SIDE = 1400  # pixels, the least that Apple Podcasts takes
RED, WHITE = (179, 54, 27), (255, 255, 255)
GRID, STROKE = 32, 2.6
BARS = ((8.5, 2.5), (13.5, 7.5), (18.5, 4.5), (23.5, 1.5))  # each one's place, and half of its height


@cache
def cover(side: int = SIDE) -> bytes:
    axis = (np.arange(side, dtype=np.float32) + 0.5) * GRID / side
    ink = np.zeros((side, side), np.float32)
    for place, half in BARS:
        distance = np.hypot(axis - place, np.maximum(abs(axis - GRID / 2) - half, 0)[:, None])  # (side, side)
        ink = np.maximum(ink, np.clip((STROKE / 2 - distance) * side / GRID, 0, 1))
    pixels = np.linspace(RED, WHITE, 256).astype(np.uint8)[(255 * ink).astype(np.uint8)]  # (side, side, 3)
    encoder = av.CodecContext.create("png", "w")
    assert isinstance(encoder, av.VideoCodecContext)
    encoder.width, encoder.height, encoder.pix_fmt = side, side, "rgb24"
    return b"".join(map(bytes, [*encoder.encode(av.VideoFrame.from_ndarray(pixels, "rgb24")), *encoder.encode(None)]))
