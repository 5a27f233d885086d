#version 330 core
// The widgets, which pygame drew with its first row at the top.

uniform sampler2D picture;
out vec4 colour;

void main() {
    ivec2 pixel = ivec2(gl_FragCoord.xy);
    colour = texelFetch(picture, ivec2(pixel.x, textureSize(picture, 0).y - 1 - pixel.y), 0);
}
