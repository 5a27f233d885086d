#version 330 core
// Add up a block of texels: each of four fates if FATES, or else the live cells and the differences.
#define Word uvec4
#include "packed.glsl"
#include "adders.glsl"

uniform ivec2 block;
uniform ivec4 box;
uniform ivec4 fates;
uniform usampler2D other;
out uvec4 result;

Count countAround(ivec2 texel) {
    Sum sums[3];
    uvec4 left[3], right[3];
    for (int i = 0; i < 3; i++) {
        ivec2 at = texel + ivec2(0, i - 1);
        uvec4 centre = texelAt(at);
        left[i] = centre << 1 | texelAt(at - ivec2(1, 0)) >> 31;
        right[i] = centre >> 1 | texelAt(at + ivec2(1, 0)) << 31;
        sums[i] = add(left[i], right[i], centre);
    }
    Sum above = Sum(Word(sums[0].ones.w, sums[1].ones.xyz), Word(sums[0].twos.w, sums[1].twos.xyz));
    Sum below = Sum(Word(sums[1].ones.yzw, sums[2].ones.x), Word(sums[1].twos.yzw, sums[2].twos.x));
    return neighbours(above, left[1], right[1], below);
}

void main() {
    uvec4 totals = uvec4(0);
    for (int i = 0; i < block.x * block.y; i++) {
        ivec2 texel = ivec2(gl_FragCoord.xy) * block + ivec2(i % block.x, i / block.x);
        uvec4 alive = texelAt(texel), counted = within(box, texel * TEXEL);
#if FATES
        Count count = countAround(texel);
        for (int fate = 0; fate < 4; fate++)
            totals[fate] += countOnes(lookUp(fates[fate], alive, count) & counted);
#else
        totals.x += countOnes(alive & counted);
        totals.y += countOnes((alive ^ texelFetch(other, min(texel, lastTexel), 0)) & counted);
#endif
    }
    result = totals;
}
