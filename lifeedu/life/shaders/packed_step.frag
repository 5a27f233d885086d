#version 330 core
// Advance one texel by DEPTH generations (1 to 4), from itself and the eight around it.
//
// Each row is held as two words: one for each half of the texel, with 8 more cells on either side.
// Those cells, and the outer rows, go stale at one cell a generation; the middle stays exact.
#define Word uvec2
#include "packed.glsl"
#include "adders.glsl"

uniform ivec4 habitat;  // Beyond a dead edge, nothing may be born.
out uvec4 next;

Word rows[12];
Word habitable[12];

void fetch(int first, ivec2 texel) {
    uvec4 middle = texelAt(texel);
    uvec4 west = texelAt(texel - ivec2(1, 0)) >> 24 | middle << 8;
    uvec4 east = middle >> 8 | texelAt(texel + ivec2(1, 0)) << 24;
    uvec4 westRoom = within(habitat, texel * TEXEL - ivec2(8, 0));
    uvec4 eastRoom = within(habitat, texel * TEXEL + ivec2(8, 0));
    for (int y = 0; y < 4; y++) {
        rows[first + y] = Word(west[y], east[y]);
        habitable[first + y] = Word(westRoom[y], eastRoom[y]);
    }
}

Sum rowSum(int y) {
    return add(rows[y] << 1, rows[y] >> 1, rows[y]);
}

// Step the texel's own rows, and `spare` more on each side for the generations still to come.
void advance(int spare) {
    Sum above = rowSum(3 - spare), here = rowSum(4 - spare);
    for (int y = 4 - spare; y < 8 + spare; y++) {
        Sum below = rowSum(y + 1);
        Count count = neighbours(above, rows[y] << 1, rows[y] >> 1, below);
        rows[y] = IS_LIFE == 1 ? life(rows[y], count) : lookUp(RULE, rows[y], count);
        if (HAS_DEAD_EDGE == 1) rows[y] &= habitable[y];
        above = here;
        here = below;
    }
}

void main() {
    ivec2 texel = ivec2(gl_FragCoord.xy);
    fetch(0, texel - ivec2(0, 1));
    fetch(4, texel);
    fetch(8, texel + ivec2(0, 1));
    if (DEPTH > 3) advance(3);
    if (DEPTH > 2) advance(2);
    if (DEPTH > 1) advance(1);
    advance(0);
    uvec4 own;  // WebGL takes no variable index on an output.
    for (int y = 0; y < 4; y++)
        own[y] = rows[4 + y].x >> 8 & 0xFFFFu | rows[4 + y].y >> 8 << 16;
    next = own;
}
