#include "core/playback/picture_reader.hpp"

namespace filterdeck {
namespace {

constexpr int sampled_side = 256;

}  // namespace

PictureReader::PictureReader(Backend& backend)
    : host_(backend, Memory::host), queue_(backend.is_gpu() ? backend.create_queue() : nullptr) {}

Image PictureReader::read(ImageView view) {
    if (!queue_) return {view, nullptr};
    Image copy = host_.image(view.size(), view.layout);
    queue_->copy({view.data, view.pitch}, {copy.view.data, copy.view.pitch}, {view.row_bytes(), view.height});
    queue_->finish();
    return copy;
}

Histogram PictureReader::histogram(ImageView view) {
    const int row_step = divide_up(view.height, sampled_side);
    const int byte_step = divide_up(view.width, sampled_side) * bytes_per_pixel(view.layout);
    const Image rows =
        read({view.data, view.pitch * row_step, view.width, divide_up(view.height, row_step), view.layout});
    Histogram counts{};
    for (int y = 0; y < rows.view.height; ++y) {
        const std::uint8_t* row = rows.view.row(y);
        for (int byte = 0; byte < view.row_bytes(); byte += byte_step) {
            for (int channel = 0; channel < 3; ++channel) ++counts[channel][row[byte + channel]];
        }
    }
    return counts;
}

}  // namespace filterdeck
