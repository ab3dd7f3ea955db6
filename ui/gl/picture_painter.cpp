#include "ui/gl/picture_painter.hpp"

#include <epoxy/gl.h>
#include <fmt/core.h>

#include <cmath>

#include "ui/embedded.hpp"
#include "ui/widgets/theme.hpp"

namespace filterdeck {
namespace {

/// Single pixels show as squares; a shrunken picture is averaged, since aliasing would pass for the filter's work.
int taps_for(float zoom) {
    if (std::abs(zoom - 1) < 1e-5F || zoom >= 3) return 0;
    return std::clamp(static_cast<int>(std::ceil(0.5F / zoom - 0.25F)), 1, 6);
}

Rect visible_pixels(const PictureLayer& layer, float pixel_ratio) {
    return intersect(whole_pixels(layer.place, pixel_ratio), whole_pixels(layer.clip, pixel_ratio));
}

}  // namespace

Rect whole_pixels(Box box, float pixel_ratio) {
    const auto pixel = [pixel_ratio](float position) { return static_cast<int>(std::lround(position * pixel_ratio)); };
    return {pixel(box.min.x), pixel(box.min.y), pixel(box.max.x) - pixel(box.min.x),
            pixel(box.max.y) - pixel(box.min.y)};
}

Rect span_of(std::span<const PictureLayer> layers, float pixel_ratio) {
    Rect span;
    for (const PictureLayer& layer : layers) {
        const Rect visible = visible_pixels(layer, pixel_ratio);
        if (!visible.empty()) span = span.empty() ? visible : enclose(span, visible);
    }
    return span;
}

PicturePainter::PicturePainter() : vertices_(make_vertex_array()) {}

void PicturePainter::paint(std::span<const PictureLayer> layers, Size framebuffer, float pixel_ratio) {
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(color::backdrop);
    glViewport(0, 0, framebuffer.width, framebuffer.height);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);

    glBindVertexArray(vertices_.name());
    glEnable(GL_SCISSOR_TEST);
    for (const PictureLayer& layer : layers) paint_layer(layer, framebuffer, pixel_ratio);
    glDisable(GL_SCISSOR_TEST);
    check_gl("draw the picture");
}

void PicturePainter::paint_layer(const PictureLayer& layer, Size framebuffer, float pixel_ratio) {
    const Rect place = whole_pixels(layer.place, pixel_ratio);
    const Rect visible = visible_pixels(layer, pixel_ratio);
    if (visible.empty()) return;
    glScissor(visible.x, framebuffer.height - visible.y - visible.height, visible.width, visible.height);

    glActiveTexture(GL_TEXTURE1);
    (layer.subtracted != nullptr ? layer.subtracted : layer.texture)->bind();
    glActiveTexture(GL_TEXTURE0);
    layer.texture->bind();
    const unsigned program =
        program_for(layer, taps_for(static_cast<float>(place.width) / layer.texture->size().width));
    const auto uniform = [program](const char* name) { return glGetUniformLocation(program, name); };
    glUseProgram(program);
    glUniform1i(uniform("picture"), 0);
    glUniform1i(uniform("subtracted"), 1);
    glUniform1f(uniform("difference_gain"), layer.gain);
    glUniform2f(uniform("corner"), layer.mirrored ? place.x + place.width : place.x, place.y);
    glUniform2f(uniform("pixel_size"), (layer.mirrored ? -1.0F : 1.0F) / place.width, 1.0F / place.height);
    glUniform1f(uniform("checker_side"), scaled(8) * pixel_ratio);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

unsigned PicturePainter::program_for(const PictureLayer& layer, int taps) {
    const bool difference = layer.subtracted != nullptr;
    const bool opaque = layer.texture->opaque() && (!difference || layer.subtracted->opaque());
    GlObject& program = programs_[{taps, opaque, difference}];
    if (program.name() == 0) {
        program =
            make_program(vertex_shaders().front().text,
                         fmt::format("#version 330 core\n#define TAPS {}\n#define OPAQUE {}\n#define DIFFERENCE {}\n{}",
                                     taps, opaque, difference, fragment_shaders().front().text));
    }
    return program.name();
}

}  // namespace filterdeck
