#pragma once

#include <gmock/gmock.h>

#include <map>
#include <string>
#include <vector>

#include "core/pipeline/pipeline.hpp"
#include "core/text/filter_text.hpp"
#include "tests/support/backend_test.hpp"

namespace filterdeck::test {

using Rows = std::vector<std::vector<int>>;

/// `pixel` takes x and y.
template <class Pixel>
HostImage drawn(Size size, Pixel pixel, Layout layout = Layout::rgbx) {
    HostImage image(size, layout);
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) set_pixel(image.view(), x, y, pixel(x, y));
    }
    return image;
}

inline HostImage flat(Size size, Bytes color) {
    return drawn(
        size, [color](int, int) { return color; }, color[3] == 255 ? Layout::rgbx : Layout::rgba);
}

inline HostImage grays(const Rows& rows) {
    const Size size{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
    return drawn(size, [&](int x, int y) { return Bytes{rows[y][x], rows[y][x], rows[y][x], 255}; });
}

inline Rows channel_of(const HostImage& image, int channel = 0) {
    Rows rows(image.size.height);
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) rows[y].push_back(image.at(x, y)[channel]);
    }
    return rows;
}

/// The greatest difference of any channel, but for colour that cannot be seen; 256 if the sizes differ.
inline int difference(const HostImage& a, const HostImage& b) {
    if (a.size != b.size) return 256;
    int greatest = 0;
    for (int y = 0; y < a.size.height; ++y) {
        for (int x = 0; x < a.size.width; ++x) {
            const Bytes p = a.at(x, y);
            const Bytes q = b.at(x, y);
            for (int channel = p[3] > 0 && q[3] > 0 ? 0 : 3; channel < 4; ++channel) {
                greatest = std::max(greatest, std::abs(p[channel] - q[channel]));
            }
        }
    }
    return greatest;
}

inline Chain chain_of(const std::vector<std::string>& texts) {
    Chain chain;
    for (const std::string& text : texts) chain.push_back(parse_filter(text));
    return chain;
}

struct Stills : SideInputs {
    std::map<std::string, Frame> frames;
    Frame frame_at(const std::string& input, Time /*time*/) override { return frames.at(input); }
};

/// Runs filters from their text through a whole pipeline.
class FilterTest : public BackendTest {
protected:
    HostImage filtered(const Frame& frame, const Chain& chain) {
        Pipeline pipeline(backend(), &stills);
        pipeline.submit(frame, chain);
        return download(pipeline.collect().picture.view);
    }
    HostImage filtered(const HostImage& image, const std::vector<std::string>& texts) {
        return filtered(image.frame(), chain_of(texts));
    }

    /// What one filter makes of grey rows.
    Rows rows_after(const std::string& text, const Rows& rows) { return channel_of(filtered(grays(rows), {text})); }

    /// What one filter makes of a flat colour.
    Bytes color_after(const std::string& text, Bytes color) { return filtered(flat({3, 2}, color), {text}).at(1, 1); }

    Stills stills;
};

}  // namespace filterdeck::test
