#version 330 core
// From a pixel for each cell to a bit for each cell.
#include "packed.glsl"

uniform sampler2D pixels;
out uvec4 result;

void main() {
    ivec2 corner = ivec2(gl_FragCoord.xy) * TEXEL - MARGIN;
    ivec2 last = textureSize(pixels, 0) - 1;
    uvec4 cells = uvec4(0);
    for (int x = 0; x < 32; x++)
        for (int y = 0; y < 4; y++)
            if (texelFetch(pixels, clamp(corner + ivec2(x, y), ivec2(0), last), 0) == vec4(1))
                cells[y] |= 1u << x;
    result = cells & within(ivec4(0, 0, last + 1), corner);
}
