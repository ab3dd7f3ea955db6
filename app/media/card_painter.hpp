#pragma once

#include <array>
#include <memory>

#include "core/frame.hpp"

namespace filterdeck {

/// Draws the test card. All that is costly is drawn once, so a frame is little more than a copy.
class CardPainter {
public:
    static constexpr PixelFormat format = PixelFormat::yuv420p;
    static constexpr ColorTags color{};

    explicit CardPainter(Size size);
    ~CardPainter();

    /// Fills a host frame of the card's size and format with the card at the frame's time.
    void paint(const Frame& frame) const;

private:
    struct Art;
    std::unique_ptr<const Art> art_;
};

}  // namespace filterdeck
