#version 330 core
// The board's cells on a lit surface. Each outline is blurred by one pixel, however the surface slants.

uniform sampler2D codes;
uniform vec4 inks[36];  // For each situation: a colour, and half the width of its square.
uniform vec3 skin, markColour, background;
uniform float grid;
uniform vec4 seams[2];  // The colours of the left and right edges, and of the top and bottom.
uniform ivec2 marked;
in vec2 share;
in vec3 normal, towardsEye;
out vec4 colour;

const vec3 LIGHT = vec3(-0.42, 0.62, 0.66), HALFWAY = vec3(-0.23, 0.34, 0.91);

// How much of a pixel lies within `reach` of a line, along each of the board's axes.
vec2 within(vec2 distance, float reach, vec2 pixel) {
    return clamp((reach - distance) / pixel + 0.5, 0.0, 1.0);
}

void main() {
    vec2 size = vec2(textureSize(codes, 0)), place = share * size, pixel = max(fwidth(place), 1e-4);
    ivec2 cell = clamp(ivec2(place), ivec2(0), ivec2(size) - 1);
    vec2 fromMiddle = abs(place - vec2(cell) - 0.5);

    vec2 line = within(0.5 - fromMiddle, 0.04, pixel) * min(0.12 / pixel, 1.0);
    vec3 paint = mix(skin, vec3(0.5, 0.53, 0.68), 0.5 * grid * max(line.x, line.y));
    vec2 seam = within(min(place, size - place), 0.13, pixel) * vec2(seams[0].a, seams[1].a);
    paint = mix(mix(paint, seams[0].rgb, seam.x), seams[1].rgb, seam.y);

    vec4 ink = inks[int(texelFetch(codes, cell, 0).r * 255.0 + 0.5)];
    vec2 square = within(fromMiddle, ink.a, pixel);
    float alive = square.x * square.y * step(0.0, ink.a);
    paint = mix(paint, ink.rgb, alive);

    vec2 fromMark = abs(place - vec2(marked) - 0.5), outer = within(fromMark, 0.75, pixel), inner = within(fromMark, 0.5, pixel);
    paint = mix(paint, markColour, outer.x * outer.y - inner.x * inner.y);

    // Both faces are the same cells, and both are lit. Live cells glow a little, so that none hides in shadow.
    vec3 facing = normalize(gl_FrontFacing ? -normal : normal);
    float lit = 0.5 + 0.62 * max(dot(facing, LIGHT), 0.0), shine = max(dot(facing, HALFWAY), 0.0);
    shine *= shine; shine *= shine; shine *= shine; shine *= shine; shine *= shine;
    float rim = 1.0 - abs(facing.z);
    colour = vec4(paint * mix(lit, 1.0, 0.5 * alive) + 0.14 * shine + 0.12 * rim * rim * rim, 1.0);
    if (SOFT_OUTLINE == 1) {
        vec2 inside = max(min(min(place, size - place) / pixel, 1.0), vec2(seams[0].a, seams[1].a));
        float edgeOn = abs(dot(facing, normalize(towardsEye)));
        colour.rgb = mix(background, colour.rgb, min(edgeOn / (1.5 * fwidth(edgeOn) + 1e-4), 1.0) * inside.x * inside.y);
    }
}
