#include "ui/panels/mask_marks.hpp"

#include "ui/model/chosen_region.hpp"
#include "ui/widgets/theme.hpp"

namespace filterdeck {

void draw_mask_marks(const Session& session, Box track, const std::function<float(Time)>& x_of) {
    const std::optional<int> index = session.document.selected();
    if (!index) return;
    const MaskSettings& mask = session.document.cards()[*index].filter.mask;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (mask.from || mask.to) {
        list.AddRectFilled({x_of(mask.from.value_or(Time{})), track.max.y + scaled(2)},
                           {mask.to ? x_of(*mask.to) : track.max.x, track.max.y + scaled(5)}, color::success);
    }
    const std::optional<RegionId> chosen = chosen_region(session);
    for (const bool clear : {false, true}) {
        for (RegionId id{clear}; id.index < id.list_in(mask).size(); ++id.index) {
            if (chosen && chosen != id) continue;
            for (const Place& key : id.list_in(mask)[id.index].places) {
                if (key.time) list.AddCircleFilled({x_of(*key.time), track.center().y}, scaled(6), color::warning, 4);
            }
        }
    }
}

}  // namespace filterdeck
