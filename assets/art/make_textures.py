#!/usr/bin/env python3
"""Writes the tiling textures beside this file. Needs only Python's standard library.

Both are nearly grey: a mesh's vertex colours give the hue, and the texture gives the grain.
"""

import math
import random
import struct
import zlib
from pathlib import Path

SIZE = 512


def noise(across, down):
    """Smooth noise from -1 to 1 that tiles, with this many cells across and down."""
    cells = [[random.uniform(-1, 1) for _ in range(across)] for _ in range(down)]

    def ease(position, count):
        cell, share = divmod(position * count / SIZE, 1)
        return int(cell) % count, (int(cell) + 1) % count, share * share * (3 - 2 * share)

    def sample(x, y):
        (left, right, u), (top, bottom, v) = ease(x, across), ease(y, down)
        upper = cells[top][left] * (1 - u) + cells[top][right] * u
        lower = cells[bottom][left] * (1 - u) + cells[bottom][right] * u
        return upper * (1 - v) + lower * v

    return sample


def flock():
    """Static grass: clumps, and thousands of short fibres lying every way."""
    clumps = [(noise(cells, cells), weight) for cells, weight in [(9, 3), (23, 5), (61, 7), (170, 8)]]
    dryness = noise(31, 31)
    tones = [[206 + sum(n(x, y) * weight for n, weight in clumps) for x in range(SIZE)] for y in range(SIZE)]
    for _ in range(26_000):
        x, y, angle = random.randrange(SIZE), random.randrange(SIZE), random.uniform(0, math.tau)
        tone = random.choice([-15, -9, 9, 16])
        for step in range(random.randint(2, 6)):
            tones[round(y + step * math.sin(angle)) % SIZE][round(x + step * math.cos(angle)) % SIZE] += tone
    return lambda x, y: (tones[y][x] + 6 * dryness(x, y), tones[y][x], tones[y][x] - 4)


def wood():
    """Planed timber whose grain runs along x."""
    wander, streaks, pores = noise(3, 7), noise(4, 70), noise(40, 256)

    def pixel(x, y):
        ring = (y * 26 / SIZE + 1.5 * wander(x, y)) % 1
        tone = 218 - 30 * ring**3 + 13 * streaks(x, y) + 8 * pores(x, y)
        return tone, tone - 4 * ring, tone - 9 * ring

    return pixel


def save(name, pixel):
    def chunk(kind, data):
        return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))

    def row(y):
        return b"\0" + bytes(min(255, round(c / 3) * 3) for x in range(SIZE) for c in pixel(x, y))

    header = chunk(b"IHDR", struct.pack(">IIBBBBB", SIZE, SIZE, 8, 2, 0, 0, 0))
    image = chunk(b"IDAT", zlib.compress(b"".join(map(row, range(SIZE))), 9))
    Path(__file__).with_name(name).write_bytes(b"\x89PNG\r\n\x1a\n" + header + image + chunk(b"IEND", b""))


random.seed(8)
save("flock.png", flock())
save("wood.png", wood())
