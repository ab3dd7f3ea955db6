#include "ui/gl/picture_painter.hpp"

#include <epoxy/gl.h>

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

Rect whole_pixels(Box box, float pixel_ratio) {
    const auto pixel = [pixel_ratio](float position) { return static_cast<int>(std::lround(position * pixel_ratio)); };
    return {pixel(box.min.x), pixel(box.min.y), pixel(box.max.x) - pixel(box.min.x),
            pixel(box.max.y) - pixel(box.min.y)};
}

}  // namespace

PicturePainter::PicturePainter()
    : program_(make_program(vertex_shaders().front().text, fragment_shaders().front().text)),
      vertices_(make_vertex_array()) {}

void PicturePainter::paint(std::span<const PictureLayer> layers, Size framebuffer, float pixel_ratio) {
    const ImVec4 backdrop = ImGui::ColorConvertU32ToFloat4(color::backdrop);
    glViewport(0, 0, framebuffer.width, framebuffer.height);
    glClearColor(backdrop.x, backdrop.y, backdrop.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);

    glUseProgram(program_.name());
    glBindVertexArray(vertices_.name());
    glEnable(GL_SCISSOR_TEST);
    for (const PictureLayer& layer : layers) paint_layer(layer, framebuffer, pixel_ratio);
    glDisable(GL_SCISSOR_TEST);
    check_gl("draw the picture");
}

void PicturePainter::paint_layer(const PictureLayer& layer, Size framebuffer, float pixel_ratio) {
    const Rect place = whole_pixels(layer.place, pixel_ratio);
    const Rect visible = intersect(place, whole_pixels(layer.clip, pixel_ratio));
    if (visible.empty()) return;
    glScissor(visible.x, framebuffer.height - visible.y - visible.height, visible.width, visible.height);

    glActiveTexture(GL_TEXTURE1);
    glBindTexture(GL_TEXTURE_2D, (layer.subtracted != nullptr ? layer.subtracted : layer.texture)->name());
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, layer.texture->name());
    glUniform1i(uniform("picture"), 0);
    glUniform1i(uniform("subtracted"), 1);
    glUniform1f(uniform("difference_gain"), layer.subtracted != nullptr ? layer.gain : 0);
    glUniform4f(uniform("place"), place.x, place.y, place.width, place.height);
    glUniform1i(uniform("mirrored"), layer.mirrored ? 1 : 0);
    glUniform1i(uniform("taps"), taps_for(static_cast<float>(place.width) / layer.texture->size().width));
    glUniform1f(uniform("checker_side"), scaled(8) * pixel_ratio);
    glDrawArrays(GL_TRIANGLES, 0, 3);
}

int PicturePainter::uniform(const char* name) const {
    return glGetUniformLocation(program_.name(), name);
}

}  // namespace filterdeck
