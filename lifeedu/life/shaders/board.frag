#version 330 core
// Draw a region of the board: each code picks a sprite. pictures/painting.py does the same with numpy.

uniform sampler2D codes;
uniform sampler2D earlier;  // The generation before, to fade from.
uniform sampler2D sprites;  // Squares, one under the other.
uniform vec2 corner;        // Where the first code starts, in window pixels.
uniform float pitch;        // Pixels from one code to the next.
uniform float fade;
out vec4 colour;

vec4 spriteAt(sampler2D region, vec2 place) {
    int side = textureSize(sprites, 0).x;
    ivec2 cell = clamp(ivec2(place), ivec2(0), textureSize(region, 0) - 1);
    int code = int(texelFetch(region, cell, 0).r * 255.0 + 0.5);
    return texelFetch(sprites, ivec2(fract(place) * float(side)) + ivec2(0, code * side), 0);
}

void main() {
    vec2 place = vec2(gl_FragCoord.x - corner.x, corner.y - gl_FragCoord.y) / pitch;
    colour = spriteAt(codes, place);
    if (FADING == 1) colour = mix(spriteAt(earlier, place), colour, fade);
}
