#version 330 core
// Fill the texels of the margin.
#include "packed.glsl"
#include "margin.glsl"

out uvec4 cells;

void main() {
    cells = withMargin(ivec2(gl_FragCoord.xy));
}
