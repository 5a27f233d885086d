#version 330 core
// Part of the board for drawing, as Engine.region describes.
#include "packed.glsl"

uniform ivec4 box;
uniform int scale;
out float code;

uint situation(ivec2 cell) {
    uint above = cellsFrom(cell + ivec2(-1, -1)), here = cellsFrom(cell + ivec2(-1, 0));
    uint below = cellsFrom(cell + ivec2(-1, 1));
    return countOnes(uvec4(above, here, below, 0) & 7u) + (here >> 1 & 1u) * 8u;
}

uint share(ivec2 corner) {
    ivec4 block = ivec4(corner, min(corner + scale, box.zw));
    uint alive = 0u, area = uint(scale * scale);
    for (int row = block.y >> 2; row * 4 < block.w; row++)
        for (int x = block.x; x < block.z; x += 32)
            alive += countOnes(rowsFrom(x, row) & within(block, ivec2(x, row * 4)));
    return (alive * 255u + area - 1u) / area;
}

void main() {
    ivec2 corner = box.xy + ivec2(gl_FragCoord.xy) * scale;
    code = float(SHADED == 1 ? share(corner) : situation(corner)) / 255.0;
}
