#include "ui/chain/mask_rows.hpp"

#include <fmt/core.h>

#include "core/plan/planner.hpp"
#include "core/plan/region.hpp"
#include "core/text/mask_text.hpp"
#include "core/text/scan.hpp"
#include "core/text/time_text.hpp"
#include "ui/chain/parameter_editor.hpp"
#include "ui/faces/face_tool.hpp"
#include "ui/model/chosen_region.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

MaskSettings& mask_at(Session& session, int index) {
    return session.document.cards()[index].filter.mask;
}

/// The width for a field that leaves room for icons after it.
float before_icons(int count) {
    return -(static_cast<float>(count) * ImGui::GetFrameHeight() + scaled(2));
}

bool next_icon(std::string_view name, Icon icon, std::string_view help, bool lit = false, float gap = 0) {
    ImGui::SameLine(0, gap);
    const bool clicked = icon_button(name, icon, lit);
    tooltip(help);
    return clicked;
}

/// Of the picture that enters the filter at `index`.
Size entering_size(const Session& session, int index) {
    Chain resizing = session.document.chain();
    for (int at = 0; at < std::ssize(resizing); ++at)
        resizing[at].bypassed |= at >= index || resizing[at].type->keeps_size;
    const Plan plan = plan_chain({.size = session.status.source.size}, resizing, nullptr);
    return plan.images[plan.result].size;
}

/// The buttons that draw on the picture. Gives whether the settings under them show.
bool mask_heading(Session& session, int index) {
    using Armed = RegionTool::Armed;
    const Card& card = session.document.cards()[index];
    RegionTool& tool = session.view.regions;
    const bool handled = session.view.tool == Tool::handles && session.document.selected() == index;
    const auto arm = [&](std::string_view name, Icon icon, Armed armed, Shape shape, std::string_view help) {
        const bool lit = handled && tool.armed == armed && tool.shape == shape;
        if (icon_button(name, icon, lit)) {
            choose_region(session, index, {});
            tool.armed = lit ? Armed::no : armed;
            tool.shape = shape;
        }
        tooltip(help);
        ImGui::SameLine(0, scaled(2));
    };
    form_label("Mask", "Where and when the filter applies.");
    arm("draw rectangle", Icon::rectangle, Armed::region, Shape::rectangle, "Draw a rectangle to filter");
    arm("draw ellipse", Icon::ellipse, Armed::region, Shape::ellipse, "Draw an ellipse to filter");
    arm("draw clear zone", Icon::clear_zone, Armed::clear, tool.shape, "Draw a zone to leave clear");

    // Until the user chooses, they show for a filter that is masked or that is made for hiding.
    const ImGuiID choice = ImGui::GetID("mask settings open");
    const bool hides = !card.filter.type->strength.empty() || card.filter.type->name == "fill";
    const bool open = ImGui::GetStateStorage()->GetBool(choice, hides || card.filter.mask != MaskSettings{});
    align_right(ImGui::GetFrameHeight());
    if (icon_button("mask settings", open ? Icon::expanded : Icon::collapsed))
        ImGui::GetStateStorage()->SetBool(choice, !open);
    tooltip("Regions, faces, feather and time range");
    return open;
}

void key_row(Session& session, int index, RegionId id) {
    Region& region = id.list_in(mask_at(session, index))[id.index];
    const Picture& picture = session.picture;
    const std::optional<std::size_t> here = key_within(region, picture.time, picture.duration);
    const auto go_to_key = [&](std::string_view name, Icon icon, int direction) {
        const std::optional<Time> time = neighboring_key(region, picture.time, picture.duration, direction);
        const EnabledIf usable(time && session.can_seek());
        if (!icon_button(name, icon) || !time) return;
        choose_region(session, index, id);
        session.change_transport([](Transport& transport) { transport.playing = false; });
        // A key's time is rounded, and may fall just short of its frame.
        session.player.seek(*time + std::chrono::microseconds(500));
    };
    form_label("Key frames", "Once a region has one, moving it on another frame sets another.");
    go_to_key("previous key", Icon::step_back, -1);
    tooltip("Go to the previous key frame");
    if (next_icon("key", here ? Icon::key_set : Icon::key, here ? "Remove this key frame" : "Add a key frame here",
                  here.has_value())) {
        choose_region(session, index, id);
        session.attempt([&] { toggle_key(region, entering_size(session, index), picture.time, picture.duration); });
    }
    ImGui::SameLine(0, 0);
    go_to_key("next key", Icon::step_forward, 1);
    tooltip("Go to the next key frame");
    ImGui::SameLine();
    const Box rest = next_box();
    ImGui::Dummy(rest.size());
    draw_text(rest, {0, 0.5F}, region.keyed() ? fmt::format("{} set", region.places.size()) : "None", color::muted);
}

void region_rows(Session& session, int index, RegionId id) {
    Region& region = id.list_in(mask_at(session, index))[id.index];
    const std::string label = fmt::format("{} {}", id.clear ? "Clear" : "Region", id.index + 1);
    const Scope scope(lowercase(label));
    const Box row = next_box();
    if (session.document.selected() == index && chosen_region(session) == id)
        ImGui::GetWindowDrawList()->AddRectFilled(row.min - scaled(4, 0), row.max, color::faded(color::accent, 34),
                                                  scaled(4));
    if (ImGui::IsMouseClicked(ImGuiMouseButton_Left) && ImGui::IsWindowHovered() &&
        Box(row).cut_left(scaled(82)).contains(ImGui::GetMousePos())) {
        choose_region(session, index, id);
    }
    form_label(label,
               id.clear ? "The filter leaves this zone alone." : "The filter changes what is within its regions.",
               "Takes X,Y,W,H, each in pixels or with %. Click to select.");
    const std::string shown = format_region(region, region.shape);
    if (const auto typed = text_field("value", shown, before_icons(2)))
        session.attempt([&] { region = parse_region(*typed, region.shape); });
    const bool round = region.shape == Shape::ellipse;
    if (next_icon("shape", round ? Icon::ellipse : Icon::rectangle,
                  round ? "Make it a rectangle" : "Make it an ellipse", false, scaled(2)))
        region.shape = round ? Shape::rectangle : Shape::ellipse;
    const bool removed = next_icon("remove", Icon::close, "Remove it");
    if (region.keyed() || session.can_seek()) key_row(session, index, id);
    if (removed) remove_region(session, index, id);
}

template <class Held>
void setting_row(Session& session, int index, std::string_view key, Held& held) {
    Value value = held;
    if (edit_parameter(session, mask_parameter(key), value, session.document.cards()[index].id))
        held = std::get<Held>(value);
}

void face_shape_row(Session& session, int index) {
    Shape& shape = mask_at(session, index).shape;
    const std::vector<std::string_view>& names = mask_parameter("shape").choices;
    std::string name(names[static_cast<std::size_t>(shape)]);
    setting_row(session, index, "shape", name);
    shape = static_cast<Shape>(std::ranges::find(names, name) - names.begin());
}

void time_row(Session& session, int index, std::optional<Time> MaskSettings::*end) {
    const bool is_start = end == &MaskSettings::from;
    const std::string_view key = is_start ? "from" : "to";
    const Scope scope(key);
    MaskSettings& mask = mask_at(session, index);
    const auto set = [&](std::optional<Time> time) {
        MaskSettings range{.from = mask.from, .to = mask.to};
        range.*end = time;
        check_time_range(range);
        mask.*end = time;
    };
    const std::optional<Time> now = mask.*end;
    if (form_label(title_of(key), is_start ? "When the filter starts." : "When the filter ends.",
                   "Takes seconds, MM:SS or HH:MM:SS of the source. Right-click to reset."))
        set({});
    if (const auto typed =
            text_field("value", now ? format_time(*now) : "", before_icons(1), is_start ? "start" : "end"))
        session.attempt(
            [&] { set(trim(*typed).empty() ? std::nullopt : std::optional(parse_mask_time(key, *typed))); });
    if (next_icon("here", is_start ? Icon::mark_in : Icon::mark_out,
                  is_start ? "Start with this frame" : "End with this frame", false, scaled(2))) {
        const Time time = session.picture.time + (is_start ? Time{} : session.picture.duration);
        session.attempt([&] { set(std::chrono::floor<std::chrono::milliseconds>(time)); });
    }
}

}  // namespace

void mask_rows(Session& session, int index) {
    if (!session.document.cards()[index].filter.type->keeps_size || !mask_heading(session, index)) return;
    MaskSettings& mask = mask_at(session, index);
    for (const bool clear : {false, true}) {
        for (RegionId id{clear}; id.index < id.list_in(mask).size(); ++id.index) region_rows(session, index, id);
    }
    setting_row(session, index, "faces", mask.faces);
    if (mask.faces) {
        face_shape_row(session, index);
        face_rows(session, session.document.cards()[index].filter);
    }
    if (mask.has_shapes() || mask.feather > 0 || mask.invert) {
        setting_row(session, index, "feather", mask.feather);
        setting_row(session, index, "invert", mask.invert);
    }
    if (session.can_seek() || mask.from || mask.to) {
        time_row(session, index, &MaskSettings::from);
        time_row(session, index, &MaskSettings::to);
    }
}

}  // namespace filterdeck
