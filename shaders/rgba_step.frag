#version 330 core
// Life, with one pixel for each cell. The GPU runs main() for all of them at once.
#include "rgba_edges.glsl"

uniform sampler2D board;   // This generation. We read it, and never write to it.
out vec4 next;             // Our pixel in a second texture: the next generation.

uniform bool survives[9];  // In Life, true for 2 and 3 neighbours.
uniform bool born[9];      // In Life, true for 3.

const vec4 ALIVE = vec4(1, 1, 1, 1);
const vec4 DEAD = vec4(0, 0, 0, 1);

bool isAlive(ivec2 cell) {
    cell = acrossEdges(cell);
    return isOnBoard(cell) && texelFetch(board, cell, 0) == ALIVE;
}

void main() {
    ivec2 me = ivec2(gl_FragCoord.xy);

    int neighbours = 0;
    for (int dy = -1; dy <= 1; dy++)
        for (int dx = -1; dx <= 1; dx++)
            if (dx != 0 || dy != 0)
                if (isAlive(me + ivec2(dx, dy)))
                    neighbours++;

    if (isAlive(me)) {
        // Two or three, or else lonely or crowded.
        next = survives[neighbours] ? ALIVE : DEAD;
    } else {
        // Birth takes exactly three.
        next = born[neighbours] ? ALIVE : DEAD;
    }
}
