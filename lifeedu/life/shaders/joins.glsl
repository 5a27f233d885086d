// The copies of the board that lie beyond its edges: see Topology.joins.

uniform int joinCount;
uniform ivec4 joinBoxes[16];  // Left, top, right, bottom.
uniform ivec3 joinX[16];
uniform ivec3 joinY[16];

// The cell on the board that a cell in one of the copies really is.
ivec2 original(int join, ivec2 cell) {
    ivec3 x = joinX[join], y = joinY[join];
    return ivec2(x.x * cell.x + x.y * cell.y + x.z, y.x * cell.x + y.y * cell.y + y.z);
}
