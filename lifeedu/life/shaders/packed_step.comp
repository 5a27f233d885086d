#version 430 core
// Advance a strip of the board by DEPTH generations, with one read and one write of each texel.
//
// An invocation walks down the strip with WORDS words of each row. A row goes through a pipeline with a
// stage for each generation. A stage remembers the last two rows that it was given, so each new row lets
// it finish the one before and hand that on. All of this stays in registers.
//
// Invocations work side by side in a team, and swap the cells at their edges. The team's outermost words
// go stale, a cell each generation, and are not written. On NVIDIA a team is a warp of 32. Elsewhere it is
// one invocation, so nothing depends on the size of a subgroup.
#define COMPUTE 1
#if TEAM > 1
#extension GL_NV_shader_thread_shuffle : require
#pragma optionNV(unroll all)
#endif
#define Word uint
#include "packed.glsl"
#include "adders.glsl"

layout(local_size_x = 32) in;
layout(rgba32ui) uniform writeonly uimage2D next;
uniform ivec4 habitat;  // Beyond a dead edge, nothing may be born.
uniform int stripTexels;

const int LAG = (DEPTH + 3) / 4;  // Texels between going in and coming out. Spare stages only wait.

Word row[WORDS], habitable[WORDS];
Word alive[4 * LAG * WORDS];
Sum above[4 * LAG * WORDS], here[4 * LAG * WORDS];

// Row y goes into a stage, and row y - 1 comes out, a generation later.
void pass(int stage, int y) {
#if TEAM > 1
    Word west = shuffleUpNV(row[WORDS - 1], 1u, 32u), east = shuffleDownNV(row[0], 1u, 32u);
#else
    Word west = 0u, east = 0u;
#endif
    Word onBoard = uint(y - 1 - habitat.y) < uint(habitat.w - habitat.y) ? ~0u : 0u;
    for (int x = 0; x < WORDS; x++) {
        int at = stage * WORDS + x;
        Word centre = row[x], following = x + 1 < WORDS ? row[min(x + 1, WORDS - 1)] : east;
        Sum below = add(centre << 1 | west >> 31, centre, centre >> 1 | following << 31);
        if (stage >= DEPTH) row[x] = alive[at];
        else if (IS_LIFE == 1) row[x] = lifeFromBlock(alive[at], above[at], here[at], below);
        else row[x] = lookUp(RULE, alive[at], total(above[at], without(here[at], alive[at]), below));
        if (HAS_DEAD_EDGE == 1) row[x] &= habitable[x] & onBoard;
        above[at] = here[at];
        here[at] = below;
        alive[at] = west = centre;
    }
}

void main() {
    int id = int(gl_GlobalInvocationID.x), member = id % TEAM;
    int left = id / TEAM * (TEAM * WORDS - 2) + member * WORDS - 1;
    int top = int(gl_WorkGroupID.y) * stripTexels, bottom = min(top + stripTexels, lastTexel.y + 1);
    uvec4 texels[WORDS], coming[WORDS];
    for (int x = 0; x < WORDS; x++) {
        habitable[x] = within(habitat, ivec2((left + x) * 32, habitat.y)).x;
        coming[x] = texelAt(ivec2(left + x, top - LAG));
    }
    for (int at = 0; at < 4 * LAG * WORDS; at++) {
        alive[at] = 0u;
        above[at] = here[at] = Sum(0u, 0u);
    }
    for (int texelRow = top - LAG; texelRow < bottom + LAG; texelRow++) {
        for (int x = 0; x < WORDS; x++) {
            texels[x] = coming[x];
            coming[x] = texelAt(ivec2(left + x, texelRow + 1));  // It arrives while we work.
        }
        for (int y = 0; y < 4; y++) {
            for (int x = 0; x < WORDS; x++) row[x] = texels[x][y];
            for (int stage = 0; stage < 4 * LAG; stage++) pass(stage, 4 * texelRow + y - stage);
            for (int x = 0; x < WORDS; x++) texels[x][y] = row[x];
        }
        for (int x = 0; x < WORDS; x++) {
            int place = member * WORDS + x;
            if (texelRow - LAG >= top && place > 0 && place < TEAM * WORDS - 1)
                imageStore(next, ivec2(left + x, texelRow - LAG), texels[x]);
        }
    }
}
