#pragma once

#include <filterdeck/filterdeck.hpp>

#include "core/image.hpp"
#include "gpu/borrowed_stream.hpp"

// The caller's views, checked and put in the terms of the back ends.
namespace filterdeck::library {

/// What a message calls an image: "the source", or in a batch "source 2".
struct Role {
    std::string_view noun;
    std::size_t index = 0;
    std::size_t count = 1;

    std::string text() const;
    [[noreturn]] void refuse(std::string_view cause) const;
};

bool starts_with_blue(Format format);
ImageView image_of(const View& view);

/// These throw an Error that names the image and the cause.
void check_size(const View& view, const Role& role);
void check_view(const View& view, const Role& role, BorrowedStream& stream);

/// The table as an image of four-byte pixels, one for each sum.
View checked_sums(const SumsView& sums, const View& source, BorrowedStream& stream);

}  // namespace filterdeck::library
