#include "ui/chain/parameter_editor.hpp"

#include <fmt/core.h>

#include "core/text/scan.hpp"
#include "ui/chain/color_editor.hpp"
#include "ui/chain/slider_scale.hpp"
#include "ui/live/plate_capture.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {
namespace {

float room_for_button() {
    return ImGui::GetFrameHeight() + ImGui::GetStyle().ItemSpacing.x;
}

/// Takes the same text as the command line; an empty field is the default.
void edit_as_text(Session& session, const Parameter& parameter, Value& value, float width, const char* unset) {
    const bool is_set = !std::holds_alternative<std::monostate>(value);
    const std::optional<std::string> typed = text_field("value", is_set ? format_value(value) : "", width, unset);
    if (!typed) return;
    session.attempt([&] { value = trim(*typed).empty() ? parameter.default_value : parse_value(parameter, *typed); });
}

void edit_number(Session& session, const Parameter& parameter, Value& value) {
    const SliderScale scale(parameter);
    if (scale.usable()) {
        float share = scale.share_of(number_in(value, scale.resting()));
        const float origin = std::holds_alternative<std::monostate>(value) ? share : scale.share_of(0);
        if (slider("slider", share, -scaled(62), origin)) {
            const double number = scale.value_at(share);
            value =
                parameter.type == ParameterType::integer ? Value(static_cast<int>(std::lround(number))) : Value(number);
        }
        tooltip(parameter.help);
        ImGui::SameLine();
    }
    edit_as_text(session, parameter, value, 0, "auto");
}

void edit_choice(const Parameter& parameter, Value& value) {
    const std::string current = format_value(value);
    menu("choices", drop_down("value", current), [&] {
        for (const std::string_view choice : parameter.choices) {
            if (menu_item(choice, {}, choice == current)) value = std::string(choice);
        }
    });
}

void edit_color(Session& session, const Parameter& parameter, Value& value, int card_id) {
    color_swatch(value);
    ImGui::SameLine();
    edit_as_text(session, parameter, value, -room_for_button(), "auto");
    tooltip(parameter.help);
    ImGui::SameLine();
    pipette_button(session, card_id);
}

void capture_button(Session& session, const Parameter& parameter, int card_id) {
    std::shared_ptr<PlateCapture>& capture = session.plate_capture;
    const bool under_way = capture && capture->is_for(card_id);
    const EnabledIf usable(under_way || !session.status.input.empty());
    if (icon_button("capture", Icon::snapshot, under_way)) {
        capture = under_way ? nullptr : std::make_shared<PlateCapture>(session, card_id, parameter.name);
    }
    tooltip(under_way ? "Cancel" : "Capture it from this frame, or from a camera after a countdown");
}

void note_missing(const Parameter& parameter) {
    const UseFont font(gui().small_font);
    const char* verb = parameter.capturable ? "choose or capture" : "choose";
    wrapped_text(fmt::format("Does nothing until you {} a {}.", verb, parameter.name), color::warning);
    landmark("missing");
}

void edit_path(Session& session, const Parameter& parameter, Value& value, int card_id) {
    edit_as_text(session, parameter, value, -room_for_button() * (parameter.capturable ? 2 : 1), "none");
    tooltip(parameter.help, format_value(value));
    if (parameter.capturable) {
        ImGui::SameLine();
        capture_button(session, parameter, card_id);
    }
    ImGui::SameLine();
    if (icon_button("browse", Icon::folder)) {
        session.ask_file_for(card_id, title_of(parameter.name), [&parameter](Filter& filter, const std::string& path) {
            filter[parameter.name] = parse_value(parameter, path);
        });
    }
    tooltip("Choose a file");
    if (parameter.required && std::holds_alternative<std::monostate>(value)) note_missing(parameter);
}

}  // namespace

bool edit_parameter(Session& session, const Parameter& parameter, Value& value, int card_id) {
    const Scope scope(parameter.name);
    const Value before = value;
    const std::string aside = fmt::format("Takes {}. Right-click to reset.", describe_values(parameter));
    if (form_label(title_of(parameter.name), parameter.help, aside)) value = parameter.default_value;
    switch (parameter.type) {
        case ParameterType::flag: toggle("value", std::get<bool>(value)); break;
        case ParameterType::integer:
        case ParameterType::number: edit_number(session, parameter, value); break;
        case ParameterType::choice: edit_choice(parameter, value); break;
        case ParameterType::color: edit_color(session, parameter, value, card_id); return value != before;
        case ParameterType::picture:
        case ParameterType::lut: edit_path(session, parameter, value, card_id); return value != before;
        default: edit_as_text(session, parameter, value, 0, "none"); break;
    }
    tooltip(parameter.help);
    return value != before;
}

}  // namespace filterdeck
