#include "ui/model/document.hpp"

#include <algorithm>
#include <utility>

#include "core/error.hpp"
#include "core/limits.hpp"

namespace filterdeck {
namespace {

constexpr std::size_t longest_history = 200;

}  // namespace

Document::Document(const Chain& chain) {
    replace(chain);
    settled_ = cards_;
}

Chain Document::chain() const {
    Chain chain;
    for (const Card& card : cards_) chain.push_back(card.filter);
    return chain;
}

std::optional<int> Document::index_of(int id) const {
    const auto found = std::ranges::find(cards_, id, &Card::id);
    return found == cards_.end() ? std::nullopt : std::optional(static_cast<int>(found - cards_.begin()));
}

void Document::toggle_solo(int index) {
    solo_id_ = solo() == index ? 0 : cards_.at(index).id;
}

void Document::insert(int index, Filter filter) {
    if (std::ssize(cards_) == max_chain_length) {
        throw UsageError("a chain holds at most " + std::to_string(max_chain_length) + " filters");
    }
    cards_.insert(cards_.begin() + index, Card{std::move(filter), ++last_id_});
    select(index);
}

void Document::remove(int index) {
    cards_.erase(cards_.begin() + index);
    if (!selected() && !cards_.empty()) select(std::min(index, static_cast<int>(cards_.size()) - 1));
}

void Document::move(int from, int to) {
    Card card = std::move(cards_.at(from));
    cards_.erase(cards_.begin() + from);
    cards_.insert(cards_.begin() + to, std::move(card));
}

void Document::replace(const Chain& chain) {
    cards_.clear();
    for (const Filter& filter : chain) append(filter);
}

void Document::revise(const std::function<void(Filter&)>& change) {
    const auto revise_all = [&change](Cards& cards) {
        for (Card& card : cards) change(card.filter);
    };
    revise_all(cards_);
    revise_all(settled_);
    std::ranges::for_each(past_, revise_all);
    std::ranges::for_each(future_, revise_all);
}

bool Document::settle() {
    const bool edited = !std::ranges::equal(cards_, settled_, {}, &Card::filter, &Card::filter);
    if (edited) {
        if (past_.size() == longest_history) past_.erase(past_.begin());
        past_.push_back(std::exchange(settled_, cards_));
        future_.clear();
    } else {
        settled_ = cards_;
    }
    return std::exchange(travelled_, false) || edited;
}

void Document::travel(std::vector<Cards>& to, std::vector<Cards>& from) {
    settle();
    travelled_ = true;
    if (to.empty()) return;
    from.push_back(std::exchange(cards_, std::move(to.back())));
    to.pop_back();
    settled_ = cards_;
    if (!selected() && !cards_.empty()) selected_id_ = cards_.back().id;
}

}  // namespace filterdeck
