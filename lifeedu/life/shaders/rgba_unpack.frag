#version 330 core
// From a bit for each cell to a pixel for each cell.
#include "packed.glsl"

out vec4 pixel;

void main() {
    pixel = vec4(vec3(cellsFrom(ivec2(gl_FragCoord.xy) + MARGIN) & 1u), 1);
}
