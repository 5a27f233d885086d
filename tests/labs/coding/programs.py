"""Life as pupils write it, in several styles: rightly, and with each of the usual mistakes."""

from lifeedu.labs.coding.language import Language


def edited(code, *pairs):
    for old, new in zip(pairs[::2], pairs[1::2], strict=True):
        assert old in code, old
        code = code.replace(old, new)
    return code


LOOPS = """\
def step(board):
    h, w = len(board), len(board[0])
    new = [[0] * w for _ in range(h)]
    for y in range(h):
        for x in range(w):
            n = 0
            for dy in (-1, 0, 1):
                for dx in (-1, 0, 1):
                    if dx == 0 and dy == 0:
                        continue
                    if 0 <= y + dy < h and 0 <= x + dx < w:
                        n += board[y + dy][x + dx]
            if board[y][x] == 1:
                new[y][x] = 1 if n in (2, 3) else 0
            elif n == 3:
                new[y][x] = 1
    return new
"""
HELPERS = """\
AROUND = [(-1, 0), (1, 0), (0, -1), (0, 1), (-1, -1), (-1, 1), (1, -1), (1, 1)]

def get(grid, r, c):
    if r < 0 or c < 0:
        return False
    try:
        return grid[r][c]
    except IndexError:
        return False

def fate(grid, r, c):
    total = sum(get(grid, r + a, c + b) for a, b in AROUND)
    return total == 3 or (total == 2 and bool(grid[r][c]))

def step(grid):
    result = [list(row) for row in grid]
    for c in range(len(grid[0])):
        for r in range(len(grid)):
            result[r][c] = fate(grid, r, c)
    return result

if __name__ == "__main__":
    while True:
        input()
"""
SLICES = """\
import numpy as np

def step(board):
    old = np.array(board, dtype=int)
    new = old.copy()
    for (y, x), alive in np.ndenumerate(old):
        n = old[max(y - 1, 0):y + 2, max(x - 1, 0):x + 2].sum() - alive
        new[y, x] = n == 3 or (alive and n == 2)
    return new.tolist()
"""
SETS = """\
from collections import Counter

def step(board):
    live = {(r, c) for r, row in enumerate(board) for c, cell in enumerate(row) if cell}
    counts = Counter((r + a, c + b) for r, c in live for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b)
    lives = {cell for cell, n in counts.items() if n == 3 or n == 2 and cell in live}
    return tuple(tuple((r, c) in lives for c in range(len(board[0]))) for r in range(len(board)))
"""
ARRAYS = """\
import numpy as np

def step(board):
    b = np.array(board)
    p = np.pad(b, 1)
    n = p[1:-1, :-2] + p[1:-1, 2:] + p[:-2, 1:-1] + p[2:, 1:-1]
    n += p[:-2, :-2] + p[:-2, 2:] + p[2:, :-2] + p[2:, 2:]
    return (n == 3) | ((b == 1) & (n == 2))
"""
NUMBA = "import numpy as np\nfrom numba import njit\n\n@njit(cache=True)\n" + edited(
    LOOPS,
    "def step",
    "def compiled",
    "[[0] * w for _ in range(h)]",
    "np.zeros_like(board)",
    "return new\n",
    "return new\n\ndef step(board):\n    return compiled(np.asarray(board, np.uint8))\n",
)
RIGHT = {"loops": LOOPS, "helpers": HELPERS, "slices": SLICES, "sets": SETS, "arrays": ARRAYS}

NEW = "[[0] * w for _ in range(h)]"
WRONG = {
    "in-place": [
        edited(LOOPS, NEW, "board"),
        edited(LOOPS, NEW, "board.copy()"),
        edited(HELPERS, "[list(row) for row in grid]", "grid[:]"),
        edited(SLICES, "old.copy()", "old"),
        edited(LOOPS, NEW, "board", "0 <= y + dy < h and 0 <= x + dx < w", "y + dy < h and x + dx < w"),
    ],
    "counts-itself": [
        edited(LOOPS, "dx == 0 and dy == 0", "False"),
        edited(HELPERS, "[(-1, 0),", "[(0, 0), (-1, 0),"),
        edited(SLICES, " - alive", ""),
        edited(SETS, " if a or b", ""),
        edited(ARRAYS, "n = p", "n = b + p"),
    ],
    "no-diagonals": [
        edited(LOOPS, "dx == 0 and dy == 0", "abs(dx) == abs(dy)"),
        edited(HELPERS, "in AROUND", "in AROUND[:4]"),
        edited(SETS, "if a or b", "if abs(a + b) == 1"),
        edited(ARRAYS, "n += ", "_ = "),
    ],
    "negative-index": [
        edited(LOOPS, "0 <= y + dy < h and 0 <= x + dx < w", "y + dy < h and x + dx < w"),
        edited(LOOPS, "0 <= x + dx", "x + dx"),
        edited(HELPERS, "r < 0 or c < 0", "False"),
        edited(HELPERS, "r < 0 or c < 0", "c < 0"),
        edited(SLICES, "max(y - 1, 0)", "y - 1", "max(x - 1, 0)", "x - 1"),
    ],
    "shared-rows": [
        edited(LOOPS, NEW, "[[0] * w] * h"),
        edited(HELPERS, "[list(row) for row in grid]", "[[False] * len(grid[0])] * len(grid)"),
        edited(LOOPS, NEW, "[]\n    row = [0] * w\n    for _ in range(h):\n        new.append(row)"),
        edited(LOOPS, NEW, "[[0] * w] * h", "return new", "return [row[:] for row in new]"),
    ],
    "no-births": [
        edited(LOOPS, "elif n == 3", "elif False"),
        edited(HELPERS, "total == 3 or (total == 2 and bool(grid[r][c]))", "grid[r][c] and 2 <= total <= 3"),
        edited(SETS, "n == 3 or n == 2 and", "n in (2, 3) and"),
        edited(ARRAYS, "(n == 3) | ((b == 1) & (n == 2))", "b * ((n == 2) | (n == 3))"),
    ],
}
# Each with some of what the pupil is told.
OTHERS = {
    "Nothing changes yet": Language.PYTHON.starter,
    "comes back empty": "def step(board):\n    return [[0] * len(board[0]) for row in board]",
    "HighLife": edited(LOOPS, "elif n == 3", "elif n in (3, 6)"),
    "B3/S238": edited(LOOPS, "n in (2, 3)", "n in (2, 3, 8)"),
    "as on a torus": edited(
        HELPERS, "    if r < 0", "    r %= len(grid)\n    c %= len(grid[0])\n    if r < 0"
    ),
    "only at the edges": edited(LOOPS, "for y in range(h)", "for y in range(1, h - 1)"),
    "n == 2 or 3 is always true": edited(LOOPS, "n in (2, 3)", "n == 2 or 3"),
    "row 0 or column 0": edited(HELPERS, "r < 0 or c < 0", "r <= 0 or c <= 0"),
    "different answers": "calls = []\n"
    + edited(
        LOOPS, "    return new", "    calls.append(1)\n    new[0][0] ^= len(calls) < 99\n    return new"
    ),
}

SHADER = Language.GLSL.starter
OWN_SHADER = """\
uniform sampler2D cells;
layout(location = 0) out vec4 colour;
/* Floats, a while loop,
   and no #version. */
void main(void) {
    ivec2 me = ivec2(gl_FragCoord.xy), size = textureSize(cells, 0);
    float sum = 0.0;
    int i = 0;
    while (i < 9) {
        ivec2 at = me + ivec2(i % 3, i / 3) - 1;
        if (i != 4 && all(greaterThanEqual(at, ivec2(0))) && all(lessThan(at, size)))
            sum += texelFetch(cells, at, 0).r;
        i++;
    }
    colour = vec4(float(sum == 3.0 || (sum == 2.0 && texelFetch(cells, me, 0).r > 0.5)));
}
"""
