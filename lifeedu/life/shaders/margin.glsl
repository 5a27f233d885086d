// What lies beyond the edges of a packed board. Include packed.glsl before this.
#include "joins.glsl"

uvec4 mirrored(uvec4 words) {
    words = words >> 16 | words << 16;
    words = words >> 8 & 0x00FF00FFu | (words & 0x00FF00FFu) << 8;
    words = words >> 4 & 0x0F0F0F0Fu | (words & 0x0F0F0F0Fu) << 4;
    words = words >> 2 & 0x33333333u | (words & 0x33333333u) << 2;
    return words >> 1 & 0x55555555u | (words & 0x55555555u) << 1;
}

// The 32x4 cells from `corner`, as one of the copies has them.
uvec4 copied(int join, ivec2 corner) {
    uvec4 rows = uvec4(0);
#if TURNED
    for (int x = 0; x < 32; x++)  // A sphere turns rows into columns.
        for (int y = 0; y < 4; y++)
            rows[y] |= (cellsFrom(original(join, corner + ivec2(x, y))) & 1u) << x;
    return rows;
#else
    bool backwards = joinX[join].x < 0;
    for (int y = 0; y < 4; y++)
        rows[y] = cellsFrom(original(join, corner + ivec2(backwards ? 31 : 0, y)));
    return backwards ? mirrored(rows) : rows;
#endif
}

uvec4 withMargin(ivec2 texel) {
    ivec2 corner = texel * TEXEL;
    uvec4 cells = texelAt(texel);
    for (int join = 0; join < joinCount; join++) {
        uvec4 covered = within(joinBoxes[join], corner);
        if (covered != uvec4(0))
            cells = cells & ~covered | copied(join, corner) & covered;
    }
    return cells;
}
