// What lies beyond the edges of a board with one pixel for each cell.
#include "joins.glsl"

uniform ivec2 size;

bool isOnBoard(ivec2 cell) {
    return cell.x >= 0 && cell.y >= 0 && cell.x < size.x && cell.y < size.y;
}

// Only the outermost pixels can reach an edge. The rest are drawn with RIM = 0, and skip the search.
ivec2 acrossEdges(ivec2 cell) {
#if RIM
    for (int join = 0; join < joinCount; join++) {
        ivec4 box = joinBoxes[join];
        if (cell.x >= box.x && cell.y >= box.y && cell.x < box.z && cell.y < box.w)
            return original(join, cell);
    }
#endif
    return cell;
}
