#version 430 core
// Fill the margin in place. That is safe, since it is made only from cells of the board, which stay as they are.
#define COMPUTE 1
#include "packed.glsl"
#include "margin.glsl"

layout(local_size_x = 64) in;
uniform ivec4 strips[4];  // Left, top, width, height.

void main() {
    ivec4 strip = strips[gl_WorkGroupID.y];
    int id = int(gl_GlobalInvocationID.x);
    ivec2 texel = strip.xy + ivec2(id % strip.z, id / strip.z);
    if (id < strip.z * strip.w) imageStore(board, texel, withMargin(texel));
}
