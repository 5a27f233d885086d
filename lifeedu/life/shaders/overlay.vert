#version 330 core
// One triangle that covers the window. It tells each pixel its place in the picture, because Mesa 22 may
// leave gl_FragCoord upside down when the same shader goes from the window to a texture.
out vec2 place;  // From (0, 0) at the top left to (1, 1) at the bottom right.

void main() {
    vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0;
    place = vec2(corner.x, 1.0 - corner.y);
    gl_Position = vec4(corner * 2.0 - 1.0, 0.0, 1.0);
}
