// What lets a compute shader run in an OpenGL 3.3 context. Include it first.
#extension GL_ARB_compute_shader : require
#extension GL_ARB_shader_image_load_store : require
#define COMPUTE 1
