#include "ui/widgets/icons.hpp"

#include <initializer_list>
#include <numbers>

#include "ui/widgets/gui.hpp"

namespace filterdeck {
namespace {

/// Draws on a grid that runs from -8 to 8 each way.
class Pen {
public:
    Pen(ImVec2 center, ImU32 color)
        : list_(*ImGui::GetWindowDrawList()), center_(std::floor(center.x), std::floor(center.y)), color_(color) {}

    Pen& line(std::initializer_list<ImVec2> points, ImDrawFlags flags = 0) {
        for (const ImVec2 point : points) list_.PathLineTo(at(point));
        list_.PathStroke(color_, flags, 1.5F * gui().scale);
        return *this;
    }
    Pen& outline(std::initializer_list<ImVec2> points) { return line(points, ImDrawFlags_Closed); }

    /// A convex shape, clockwise.
    Pen& fill(std::initializer_list<ImVec2> points) {
        for (const ImVec2 point : points) list_.PathLineTo(at(point));
        list_.PathFillConvex(color_);
        return *this;
    }
    Pen& bar(ImVec2 min, ImVec2 max) {
        list_.AddRectFilled(at(min), at(max), color_);
        return *this;
    }
    Pen& dot(ImVec2 center, float radius) {
        list_.AddCircleFilled(at(center), radius * gui().scale, color_, 12);
        return *this;
    }

    /// Clockwise from the right, in turns. What is drawn next continues it.
    Pen& arc(ImVec2 center, float radius, float from, float to) {
        constexpr float turn = 2 * std::numbers::pi_v<float>;
        list_.PathArcTo(at(center), radius * gui().scale, from * turn, to * turn, 20);
        return *this;
    }

    Pen& mirrored(bool mirror) {
        direction_ = mirror ? -1 : 1;
        return *this;
    }

private:
    ImVec2 at(ImVec2 point) const { return center_ + ImVec2(point.x * direction_, point.y) * gui().scale; }

    ImDrawList& list_;
    ImVec2 center_;
    ImU32 color_;
    float direction_ = 1;
};

void draw_speaker(Pen& pen) {
    pen.bar({-7, -2}, {-3, 2}).fill({{-4, -2}, {0, -6}, {0, 6}, {-4, 2}});
}

void draw_corners(Pen& pen) {
    for (const bool mirror : {false, true}) {
        pen.mirrored(mirror).line({{2, -6}, {6, -6}, {6, -2}}).line({{2, 6}, {6, 6}, {6, 2}});
    }
}

}  // namespace

void draw_icon(Icon icon, ImVec2 center, ImU32 color) {
    Pen pen(center, ImGui::GetColorU32(color));
    pen.mirrored(icon == Icon::mark_out || icon == Icon::redo);
    switch (icon) {
        case Icon::play: pen.fill({{-4, -7}, {7, 0}, {-4, 7}}); break;
        case Icon::pause: pen.bar({-5, -6}, {-1, 6}).bar({1, -6}, {5, 6}); break;
        case Icon::step_back: pen.bar({-5, -5}, {-3, 5}).fill({{5, -5}, {5, 5}, {-3, 0}}); break;
        case Icon::step_forward: pen.bar({3, -5}, {5, 5}).fill({{-5, -5}, {3, 0}, {-5, 5}}); break;
        case Icon::loop:
            pen.arc({-3, 0}, 4, 0.45F, 0.75F).line({{4, -4}}).fill({{3, -7}, {7, -4}, {3, -1}});
            pen.arc({3, 0}, 4, -0.05F, 0.25F).line({{-4, 4}}).fill({{-3, 7}, {-7, 4}, {-3, 1}});
            break;
        case Icon::mark_in:
        case Icon::mark_out: pen.line({{2, -6}, {-3, -6}, {-3, 6}, {2, 6}}).dot({2, 0}, 1.6F); break;
        case Icon::sound:
            draw_speaker(pen.arc({0, 0}, 3.5F, -0.13F, 0.13F).line({}).arc({0, 0}, 6.5F, -0.14F, 0.14F).line({}));
            break;
        case Icon::muted:
            draw_speaker(pen.line({{2.5F, -2.5F}, {7.5F, 2.5F}}).line({{2.5F, 2.5F}, {7.5F, -2.5F}}));
            break;
        case Icon::plus: pen.bar({-5, -1}, {5, 1}).bar({-1, -5}, {1, 5}); break;
        case Icon::close: pen.line({{-4, -4}, {4, 4}}).line({{-4, 4}, {4, -4}}); break;
        case Icon::more: pen.dot({-5, 0}, 1.4F).dot({0, 0}, 1.4F).dot({5, 0}, 1.4F); break;
        case Icon::collapsed: pen.line({{-2, -4}, {2, 0}, {-2, 4}}); break;
        case Icon::expanded: pen.line({{-4, -2}, {0, 2}, {4, -2}}); break;
        case Icon::undo:
        case Icon::redo:
            pen.line({{-6, -2}, {2, -2}, {4.8F, -1}, {6, 1.7F}, {4.8F, 4.4F}, {2, 5.5F}, {-2, 5.5F}});
            pen.line({{-2.5F, -5.5F}, {-6, -2}, {-2.5F, 1.5F}});
            break;
        case Icon::pin:
            pen.outline({{-3, -6.5F}, {3, -6.5F}, {2.5F, -2}, {5, 2}, {-5, 2}, {-2.5F, -2}}).line({{0, 2}, {0, 7.5F}});
            break;
        case Icon::probe:
            pen.arc({0, 0}, 5, 0, 1).line({}).line({{0, -8}, {0, -2.5F}}).line({{0, 8}, {0, 2.5F}});
            pen.line({{-8, 0}, {-2.5F, 0}}).line({{8, 0}, {2.5F, 0}});
            break;
        case Icon::histogram:
            pen.bar({-7, 1}, {-5, 6}).bar({-3, -6}, {-1, 6}).bar({1, -3}, {3, 6}).bar({5, 2}, {7, 6});
            break;
        case Icon::full_screen: draw_corners(pen); break;
        case Icon::folder: pen.outline({{-6.5F, -5}, {-2, -5}, {0, -3}, {6.5F, -3}, {6.5F, 5}, {-6.5F, 5}}); break;
        case Icon::handles: pen.line({{-4, -7}, {-4, 4}, {7, 4}}).line({{-7, -4}, {4, -4}, {4, 7}}); break;
        case Icon::brush: pen.outline({{3.5F, -6.5F}, {6.5F, -3.5F}, {-2.5F, 5.5F}, {-6, 6}, {-5.5F, 2.5F}}); break;
        case Icon::text: pen.bar({-6, -5}, {6, -3.5F}).bar({-6, -1}, {6, 0.5F}).bar({-6, 3}, {2, 4.5F}); break;
        case Icon::snapshot:
            pen.outline({{-7, -4}, {-3.5F, -4}, {-2, -6}, {2, -6}, {3.5F, -4}, {7, -4}, {7, 5.5F}, {-7, 5.5F}});
            pen.arc({0, 0.5F}, 2.6F, 0, 1).line({});
            break;
        case Icon::microphone:
            pen.dot({0, -4.5F}, 2.5F).bar({-2.5F, -4.5F}, {2.5F, -0.5F}).dot({0, -0.5F}, 2.5F);
            pen.arc({0, -0.5F}, 5, 0, 0.5F).line({}).line({{0, 4.5F}, {0, 7.5F}});
            break;
        case Icon::mirror: pen.fill({{-2, -6}, {-2, 6}, {-8, 6}}).outline({{2.5F, -4}, {7, 5.3F}, {2.5F, 5.3F}}); break;
        case Icon::pipette:
            pen.line({{0, -3}, {-6, 3}, {-6.5F, 6.5F}, {-3, 6}, {3, 0}}).line({{-1.5F, -4.5F}, {4.5F, 1.5F}});
            pen.fill({{0, -3}, {3, -6}, {6, -3}, {3, 0}}).dot({4.5F, -4.5F}, 2.2F);
            break;
        case Icon::rectangle: pen.outline({{-6, -5}, {6, -5}, {6, 5}, {-6, 5}}); break;
        case Icon::ellipse: pen.arc({0, 0}, 6, 0, 1).line({}); break;
        case Icon::clear_zone: pen.outline({{-6, -5}, {6, -5}, {6, 5}, {-6, 5}}).line({{-6, 5}, {6, -5}}); break;
        case Icon::key: pen.outline({{0, -5}, {5, 0}, {0, 5}, {-5, 0}}); break;
        case Icon::key_set: pen.fill({{0, -6}, {6, 0}, {0, 6}, {-6, 0}}); break;
        case Icon::solo:
            pen.arc({0, 4}, 8.2F, 0.58F, 0.92F).arc({0, -4}, 8.2F, 0.08F, 0.42F).outline({}).dot({0, 0}, 2);
            break;
    }
}

}  // namespace filterdeck
