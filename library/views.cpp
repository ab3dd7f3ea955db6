#include "library/views.hpp"

#include <fmt/core.h>

#include <limits>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace filterdeck::library {
namespace {

Layout layout_of(Format format) {
    if (format == Format::rgbx || format == Format::bgrx) return Layout::rgbx;
    return format == Format::gray ? Layout::gray : channels_of(format) == 3 ? Layout::rgb : Layout::rgba;
}

void check_memory(const View& view, const Role& role, BorrowedStream& stream) {
    if (view.data == nullptr) role.refuse("is a null pointer");
    const std::size_t row = static_cast<std::size_t>(view.width) * view.channels();
    if (view.pitch < row) role.refuse(fmt::format("has a pitch of {} bytes, but a row takes {}", view.pitch, row));
    if (view.pitch > static_cast<std::size_t>(std::numeric_limits<int>::max()))
        role.refuse("has a pitch that is negative, or 2 GiB or more");
    if (view.where == Where::host) return;
    if (view.channels() == 4 && (reinterpret_cast<std::uintptr_t>(view.data) | view.pitch) % 4 != 0)
        role.refuse("must have an address and a pitch that are multiples of 4");
    if (const char* cause = stream.why_unreachable(view.data)) role.refuse(cause);
}

}  // namespace

std::string Role::text() const {
    return count == 1 ? fmt::format("the {}", noun) : fmt::format("{} {}", noun, index);
}

void Role::refuse(std::string_view cause) const {
    throw Error(fmt::format("{} {}", text(), cause));
}

bool starts_with_blue(Format format) {
    return format == Format::bgr || format == Format::bgra || format == Format::bgrx;
}

ImageView image_of(const View& view) {
    return {view.data, static_cast<int>(view.pitch), view.width, view.height, layout_of(view.format)};
}

void check_size(const View& view, const Role& role) {
    if (std::min(view.width, view.height) < 1 || std::max(view.width, view.height) > max_frame_side)
        role.refuse(fmt::format("is {}x{}, but sides go from 1 to {}", view.width, view.height, max_frame_side));
}

void check_view(const View& view, const Role& role, BorrowedStream& stream) {
    check_size(view, role);
    check_memory(view, role, stream);
}

View checked_sums(const SumsView& sums, const View& source, BorrowedStream& stream) {
    const Role role{"table of sums"};
    if (sums.width != source.width + 1 || sums.height != source.height + 1) {
        role.refuse(fmt::format("is {}x{}, but must be {}x{}: one more than the source each way", sums.width,
                                sums.height, source.width + 1, source.height + 1));
    }
    if (sums.channels != source.channels())
        role.refuse(fmt::format("must have the source's {} channel(s), not {}", source.channels(), sums.channels));
    const View words(sums.data, sums.pitch, sums.width * sums.channels, sums.height, Format::rgba, sums.where);
    check_memory(words, role, stream);
    return words;
}

}  // namespace filterdeck::library
