#include "ui/viewer/inspectors.hpp"
#include "ui/viewer/pixel_text.hpp"

namespace filterdeck {

void draw_pixel_values(ImageView picture, const Placement& placement, Box clip, PictureReader& reader) {
    const float side = placement.pixel_size().x;
    if (side < scaled(16)) return;
    const Rect pixels = placement.visible_pixels();
    const Box box = placement.box_of(pixels);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.PushClipRect(clip.min, clip.max, true);
    constexpr ImU32 grid = color::rgb(0x404040, 70);
    for (int x = 1; x < pixels.width; ++x) {
        const float at = std::round(box.min.x + x * side);
        list.AddRectFilled({at, box.min.y}, {at + 1, box.max.y}, grid);
    }
    for (int y = 1; y < pixels.height; ++y) {
        const float at = std::round(box.min.y + y * placement.pixel_size().y);
        list.AddRectFilled({box.min.x, at}, {box.max.x, at + 1}, grid);
    }

    const int channels = picture.layout == Layout::rgba ? 4 : 3;
    if (side >= scaled(14) * channels) {
        const UseFont font(gui().small_font);
        const Image patch = reader.read(picture.part(pixels));
        for (int y = 0; y < pixels.height; ++y) {
            for (int x = 0; x < pixels.width; ++x) {
                draw_channel_values(placement.box_of({pixels.x + x, pixels.y + y, 1, 1}), pixel_of(patch.view, {x, y}),
                                    channels);
            }
        }
        gui().landmarks.note("pixel values", box);
    }
    list.PopClipRect();
}

}  // namespace filterdeck
