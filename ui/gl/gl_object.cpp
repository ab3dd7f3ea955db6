#include "ui/gl/gl_object.hpp"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include "core/error.hpp"

namespace filterdeck {
namespace {

constexpr int log_bytes = 1024;

GlObject compile(GLenum stage, std::string_view source) {
    GlObject shader(glCreateShader(stage), [](unsigned name) { glDeleteShader(name); });
    const char* text = source.data();
    const auto length = static_cast<GLint>(source.size());
    glShaderSource(shader.name(), 1, &text, &length);
    glCompileShader(shader.name());
    GLint compiled = 0;
    glGetShaderiv(shader.name(), GL_COMPILE_STATUS, &compiled);
    if (compiled != 0) return shader;
    char log[log_bytes] = {};
    glGetShaderInfoLog(shader.name(), log_bytes, nullptr, log);
    throw Error(fmt::format("OpenGL cannot compile the picture's shader: {}", log));
}

}  // namespace

GlObject make_texture() {
    GLuint texture = 0;
    glGenTextures(1, &texture);
    return {texture, [](unsigned name) { glDeleteTextures(1, &name); }};
}

GlObject make_buffer() {
    GLuint buffer = 0;
    glGenBuffers(1, &buffer);
    return {buffer, [](unsigned name) { glDeleteBuffers(1, &name); }};
}

GlObject make_vertex_array() {
    GLuint array = 0;
    glGenVertexArrays(1, &array);
    return {array, [](unsigned name) { glDeleteVertexArrays(1, &name); }};
}

GlObject make_program(std::string_view vertex_source, std::string_view fragment_source) {
    GlObject program(glCreateProgram(), [](unsigned name) { glDeleteProgram(name); });
    glAttachShader(program.name(), compile(GL_VERTEX_SHADER, vertex_source).name());
    glAttachShader(program.name(), compile(GL_FRAGMENT_SHADER, fragment_source).name());
    glLinkProgram(program.name());
    GLint linked = 0;
    glGetProgramiv(program.name(), GL_LINK_STATUS, &linked);
    if (linked != 0) return program;
    char log[log_bytes] = {};
    glGetProgramInfoLog(program.name(), log_bytes, nullptr, log);
    throw Error(fmt::format("OpenGL cannot link the picture's shader: {}", log));
}

void check_gl(std::string_view action) {
    const GLenum error = glGetError();
    if (error == GL_NO_ERROR) return;
    throw Error(fmt::format("OpenGL cannot {}: {}", action,
                            error == GL_OUT_OF_MEMORY ? "out of memory" : fmt::format("error {:#x}", error)));
}

}  // namespace filterdeck
