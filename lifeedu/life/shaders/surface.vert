#version 330 core
// A corner of one of a mesh's triangles, found from its number, and seen in perspective.

uniform sampler2D points, normals;
uniform vec3 turn[3];  // The rows of a rotation.
uniform vec3 centre;
uniform float radius;
uniform vec2 lens;
uniform vec3 depths;   // From the eye: the nearest thing drawn, the centre, and the furthest.
out vec2 share;        // Of the way across and down the board.
out vec3 normal, towardsEye;

const ivec2 CORNERS[6] = ivec2[](ivec2(0, 0), ivec2(1, 0), ivec2(0, 1), ivec2(1, 1), ivec2(0, 1), ivec2(1, 0));

void main() {
    ivec2 quads = textureSize(points, 0) - 1;
    int quad = gl_VertexID / 6;
    ivec2 corner = ivec2(quad % quads.x, quad / quads.x) + CORNERS[gl_VertexID % 6];
    mat3 rotation = transpose(mat3(turn[0], turn[1], turn[2]));
    vec3 seen = rotation * (texelFetch(points, corner, 0).xyz - centre) / radius;
    float depth = depths.y - seen.z, near = depths.x, far = depths.z;
    gl_Position = vec4(seen.xy * lens, (depth * (far + near) - 2.0 * far * near) / (far - near), depth);
    towardsEye = vec3(-seen.xy, depth);
    share = vec2(corner) / vec2(quads);
    normal = rotation * texelFetch(normals, corner, 0).xyz;
}
