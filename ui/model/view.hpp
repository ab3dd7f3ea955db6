#pragma once

#include <cstdint>
#include <optional>

#include "core/filter.hpp"
#include "core/playback/region_id.hpp"
#include "ui/widgets/box.hpp"

namespace filterdeck {

enum class Compare : std::uint8_t { off, wipe, side_by_side, difference };

/// What the mouse does on the picture besides panning.
enum class Tool : std::uint8_t { none, probe, handles, pick_color, faces };

/// What the handles do with regions.
struct RegionTool {
    /// Whether the next drag draws even where it could grab something, and what.
    enum class Armed : std::uint8_t { no, region, clear };

    Armed armed = Armed::no;
    Shape shape = Shape::rectangle;  ///< Of the regions that are drawn.
    std::optional<RegionId> chosen;
    int card_id = 0;  ///< Whose region that is.
};

/// How the user is looking at the picture. None of it changes what is exported.
struct View {
    static constexpr float least_zoom = 1.0F / 32;
    static constexpr float greatest_zoom = 128;

    Compare compare = Compare::off;
    std::optional<Chain> pinned;  ///< Compared with in place of the original.
    float wipe = 0.5F;            ///< As a share of the viewer's width.
    float difference_gain = 1;
    bool original_held = false;
    Tool tool = Tool::none;
    RegionTool regions;
    bool histogram = false;
    bool mirror_camera = false;

    std::optional<float> zoom;  ///< Screen pixels for each of the picture's; unset to fit.
    float shown_zoom = 1;       ///< The same, or what fitting came to.
    ImVec2 center{0.5F, 0.5F};  ///< The point in the middle of the viewer, as shares of the picture's sides.

    void toggle(Compare wanted) { compare = compare == wanted ? Compare::off : wanted; }
    void toggle(Tool wanted) { tool = tool == wanted ? Tool::none : wanted; }
};

}  // namespace filterdeck
