#version 330 core
// Life, with one pixel for each cell.
// The GPU runs main() for all of them at once.
#include "rgba_edges.glsl"

uniform sampler2D board;  // This generation.
out vec4 next;            // Our pixel in the next.

const vec4 ALIVE = vec4(1, 1, 1, 1);
const vec4 DEAD = vec4(0, 0, 0, 1);

bool isAlive(ivec2 cell) {
    cell = acrossEdges(cell);
    return isOnBoard(cell)
        && texelFetch(board, cell, 0) == ALIVE;
}

void main() {
    ivec2 me = ivec2(gl_FragCoord.xy);

    int neighbours = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dx != 0 || dy != 0)
                if (isAlive(me + ivec2(dx, dy)))
                    neighbours++;

    bool lives;
    if (isAlive(me)) {
        lives = neighbours == 2 || neighbours == 3;
    } else {
        lives = neighbours == 3;  // Birth.
    }
    next = lives ? ALIVE : DEAD;
}
