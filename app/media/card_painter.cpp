#include "app/media/card_painter.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <numbers>
#include <opencv2/imgproc.hpp>

#include "core/pixel/yuv.hpp"

namespace filterdeck {
namespace {

using Color = cv::Vec3f;  // RGB, from 0 to 1.
using Planes = std::array<cv::Mat, 3>;

constexpr float pi = std::numbers::pi_v<float>;

// Where each band ends, as a share of the height.
constexpr float bars_end = 0.26F;
constexpr float hues_end = 0.33F;
constexpr float stage_end = 0.80F;
constexpr float detail_end = 0.93F;

Color gray(float level) {
    return Color::all(level);
}

Color mix(const Color& a, const Color& b, float share) {
    return a + (b - a) * std::clamp(share, 0.0F, 1.0F);
}

/// White, yellow, cyan, green, magenta, red, blue and black, at 75%.
Color bars(float u) {
    const int bar = static_cast<int>(u * 8);
    return Color(bar % 4 < 2 ? 1 : 0, bar < 4 ? 1 : 0, bar % 2 == 0 ? 1 : 0) * 0.75F;
}

Color hues(float u) {
    const auto wave = [u](float phase) { return 0.55F + 0.42F * std::cos(2 * pi * (u - phase)); };
    return {wave(0), wave(1 / 3.0F), wave(2 / 3.0F)};
}

/// A dusk sky ruled with a grid, and a zone plate on either side.
Color stage(cv::Point pixel, Size size) {
    const auto height = static_cast<float>(size.height);
    const float u = static_cast<float>(pixel.x) / static_cast<float>(size.width);
    const float v = (static_cast<float>(pixel.y) / height - hues_end) / (stage_end - hues_end);
    Color color = mix(mix({0.04F, 0.07F, 0.20F}, {0.13F, 0.06F, 0.26F}, u),
                      mix({0.05F, 0.45F, 0.55F}, {0.85F, 0.35F, 0.30F}, u), v * v);
    const int cell = std::max(size.width / 32, 8);
    if (pixel.x % cell <= cell / 60 || pixel.y % cell <= cell / 60) color = mix(color, gray(1), 0.13F);

    const float radius = std::min(0.17F * height, 0.1F * static_cast<float>(size.width));
    const float dx = (std::abs(u - 0.5F) - 0.365F) * static_cast<float>(size.width);
    const float dy = (v - 0.5F) * (stage_end - hues_end) * height;
    const float squared = dx * dx + dy * dy;
    if (squared > radius * radius) return color;
    // The left plate ends at a period of 4 pixels, and the right one at 12.
    const float rings = 0.5F + 0.45F * std::cos(pi * squared / radius / (u < 0.5F ? 4 : 12));
    return mix(color, gray(rings), radius - std::sqrt(squared));
}

/// Upright lines and then chequers, 8, 4, 2 and 1 pixels wide.
Color detail(cv::Point pixel, float u) {
    const int part = static_cast<int>(u * 8);
    const int shift = part < 4 ? 3 - part : part - 4;
    return gray(((pixel.x >> shift) + (part < 4 ? 0 : pixel.y >> shift)) % 2 == 0 ? 0.9F : 0.1F);
}

/// The first row after a band. It is even, so that no chroma lies across two bands.
int row_after(float band_end, int height) {
    return 2 * static_cast<int>(std::lround(band_end * static_cast<float>(height) / 2));
}

Color card(cv::Point pixel, Size size) {
    const float u = (static_cast<float>(pixel.x) + 0.5F) / static_cast<float>(size.width);
    const auto above = [&](float band_end) { return pixel.y < row_after(band_end, size.height); };
    if (above(bars_end)) return bars(u);
    if (above(hues_end)) return hues(u);
    if (above(stage_end)) return stage(pixel, size);
    return above(detail_end) ? detail(pixel, u) : gray(u);
}

/// A glossy ball lit from the upper left, for a point from -1 to 1 on each axis.
Color ball(float x, float y) {
    const float z = std::sqrt(std::max(1 - x * x - y * y, 0.0F));
    const float light = std::max(-0.4F * x - 0.5F * y + 0.77F * z, 0.0F);
    return mix(Color(1, 0.62F, 0.1F) * (0.3F + 0.7F * light), gray(1), std::pow(light, 40.0F));
}

template <class Shade>
cv::Mat draw(Size size, Shade shade) {
    cv::Mat picture(size.height, size.width, CV_8UC3);
    picture.forEach<cv::Vec3b>([&](cv::Vec3b& pixel, const int* at) { pixel = shade({at[1], at[0]}) * 255; });
    return picture;
}

cv::Size halved(cv::Size size) {
    return {divide_up(size.width, 2), divide_up(size.height, 2)};
}

Planes to_planes(cv::Mat picture) {
    ColorMatrix matrix = encoding_matrix(CardPainter::format, CardPainter::color);
    cv::transform(picture, picture, cv::Mat(3, 4, CV_32F, &matrix.rows[0][0]));
    Planes planes;
    cv::split(picture, planes.data());
    for (cv::Mat* chroma : {&planes[1], &planes[2]}) {
        cv::resize(*chroma, *chroma, halved(picture.size()), 0, 0, cv::INTER_AREA);
    }
    return planes;
}

/// Writes centred text, for a `line` that is its baseline as a share of the height.
void write(cv::Mat& picture, const std::string& text, double line, double size, const cv::Scalar& color) {
    const double scale = size * std::min(picture.rows / 720.0, picture.cols / 1280.0);
    const int thickness = std::max(static_cast<int>(std::lround(1.6 * scale)), 1);
    const int width = cv::getTextSize(text, cv::FONT_HERSHEY_SIMPLEX, scale, thickness, nullptr).width;
    cv::putText(picture, text, {(picture.cols - width) / 2, static_cast<int>(line * picture.rows)},
                cv::FONT_HERSHEY_SIMPLEX, scale, color, thickness, cv::LINE_AA);
}

/// Lays a sprite over a plane by its coverage, as far as it lies inside.
void stamp(const cv::Mat& sprite, const cv::Mat& coverage, cv::Mat& plane, cv::Point corner) {
    const cv::Rect area = cv::Rect(corner, sprite.size()) & cv::Rect({}, plane.size());
    for (int y = area.y; y < area.br().y; ++y) {
        const std::uint8_t* over = sprite.ptr(y - corner.y);
        const std::uint8_t* alpha = coverage.ptr(y - corner.y);
        std::uint8_t* row = plane.ptr(y);
        for (int x = area.x; x < area.br().x; ++x) {
            const int share = alpha[x - corner.x];
            row[x] = static_cast<std::uint8_t>((over[x - corner.x] * share + row[x] * (255 - share) + 127) / 255);
        }
    }
}

}  // namespace

struct CardPainter::Art {
    Planes card;
    Planes ball;
    Planes coverage;  ///< Of the ball, for each plane.
};

CardPainter::CardPainter(Size size) {
    cv::Mat picture = draw(size, [size](cv::Point pixel) { return card(pixel, size); });
    write(picture, "filterdeck", 0.53, 2.6, cv::Scalar::all(245));

    const int side = round_up(std::max(std::min(size.width, size.height) / 7, 2), 2);
    const float radius = static_cast<float>(side) / 2;
    const auto from_center = [radius](int index) { return (static_cast<float>(index) + 0.5F) / radius - 1; };
    Art art{to_planes(picture),
            to_planes(draw({side, side}, [&](cv::Point at) { return ball(from_center(at.x), from_center(at.y)); })),
            {}};
    const cv::Mat disc = draw({side, side}, [&](cv::Point at) {
        return gray((1 - std::hypot(from_center(at.x), from_center(at.y))) * radius);
    });
    cv::extractChannel(disc, art.coverage[0], 0);
    cv::resize(art.coverage[0], art.coverage[1], halved(disc.size()), 0, 0, cv::INTER_AREA);
    art.coverage[2] = art.coverage[1];
    art_ = std::make_unique<const Art>(std::move(art));
}

CardPainter::~CardPainter() = default;

void CardPainter::paint(const Frame& frame) const {
    const double time = std::chrono::duration<double>(frame.time).count();
    Planes planes;
    for (std::size_t index = 0; index < planes.size(); ++index) {
        const cv::Mat& still = art_->card[index];
        planes[index] = cv::Mat(still.size(), CV_8U, frame.planes[index].data, frame.planes[index].pitch);
        still.copyTo(planes[index]);

        // The hues scroll, once round in eight seconds.
        const int rows_in_one = index == 0 ? 1 : 2;
        const cv::Range band(row_after(bars_end, frame.size.height) / rows_in_one,
                             row_after(hues_end, frame.size.height) / rows_in_one);
        const int shift = static_cast<int>(std::fmod(time / 8, 1) * still.cols);
        for (int y = band.start; y < band.end; ++y) {
            std::rotate_copy(still.ptr(y), still.ptr(y) + shift, still.ptr(y) + still.cols, planes[index].ptr(y));
        }
    }
    const auto centiseconds = static_cast<long>(time * 100);
    write(planes[0], fmt::format("{:02}:{:02}.{:02}", centiseconds / 6000, centiseconds / 100 % 60, centiseconds % 100),
          0.64, 1.3, 225);

    // The ball bounces along the floor of the stage.
    const int side = art_->ball[0].cols;
    const double across = (0.5 + 0.46 * std::sin(0.9 * time - 0.45)) * (frame.size.width - side);
    const double bounce = std::fmod(0.8 * time + 0.2, 1);
    const double down = (stage_end - 1.25 * bounce * (1 - bounce)) * frame.size.height - side;
    const cv::Point half_corner(static_cast<int>(across / 2), static_cast<int>(down / 2));
    for (std::size_t index = 0; index < planes.size(); ++index) {
        stamp(art_->ball[index], art_->coverage[index], planes[index], half_corner * (index == 0 ? 2 : 1));
    }
}

}  // namespace filterdeck
