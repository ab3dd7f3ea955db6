#include "ui/model/chosen_region.hpp"

#include "ui/model/preview.hpp"

namespace filterdeck {

std::optional<RegionId> chosen_region(const Session& session) {
    const std::optional<int> index = handled_filter(session.document, session.view);
    const RegionTool& tool = session.view.regions;
    if (!index || !tool.chosen) return std::nullopt;
    const Card& card = session.document.cards()[*index];
    // Undoing may have taken it away.
    const bool exists = card.id == tool.card_id && tool.chosen->index < tool.chosen->list_in(card.filter.mask).size();
    return exists ? tool.chosen : std::nullopt;
}

void choose_region(Session& session, int index, std::optional<RegionId> region) {
    session.document.select(index);
    session.view.tool = Tool::handles;
    session.view.regions.card_id = session.document.cards()[index].id;
    session.view.regions.chosen = region;
    session.view.regions.armed = RegionTool::Armed::no;
}

void remove_region(Session& session, int index, RegionId region) {
    std::vector<Region>& regions = region.list_in(session.document.cards()[index].filter.mask);
    regions.erase(regions.begin() + static_cast<std::ptrdiff_t>(region.index));
    session.view.regions.chosen.reset();
}

bool remove_chosen_region(Session& session) {
    const std::optional<int> index = session.document.selected();
    const std::optional<RegionId> region = chosen_region(session);
    if (index && region) remove_region(session, *index, *region);
    return region.has_value();
}

}  // namespace filterdeck
