#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/filter.hpp"

namespace filterdeck {

/// A filter in the panel.
struct Card {
    Filter filter;
    int id = 0;  ///< Stays with it through moves and undoing.
    bool expanded = true;
};

/// The chain that is being edited, with its history. Cards may be changed in place.
class Document {
public:
    explicit Document(const Chain& chain = {});

    std::vector<Card>& cards() { return cards_; }
    const std::vector<Card>& cards() const { return cards_; }
    Chain chain() const;

    std::optional<int> index_of(int id) const;
    std::optional<int> selected() const { return index_of(selected_id_); }
    void select(int index) { selected_id_ = cards_.at(index).id; }

    /// The one filter that the picture shows, if any is set apart.
    std::optional<int> solo() const { return index_of(solo_id_); }
    void toggle_solo(int index);

    /// Selects the new filter. Throws a UsageError if the chain is as long as one can be.
    void insert(int index, Filter filter);
    void append(Filter filter) { insert(static_cast<int>(cards_.size()), std::move(filter)); }
    void remove(int index);
    void move(int from, int to);
    void replace(const Chain& chain);

    /// Changes every filter, in the history too, so that there is nothing to undo.
    void revise(const std::function<void(Filter&)>& change);

    /// Makes one step of history from every change since the last call, so a whole drag is undone at once.
    /// True if the chain is not what it was then.
    bool settle();

    bool can_undo() const { return !past_.empty(); }
    bool can_redo() const { return !future_.empty(); }
    void undo() { travel(past_, future_); }
    void redo() { travel(future_, past_); }

private:
    using Cards = std::vector<Card>;

    void travel(std::vector<Cards>& to, std::vector<Cards>& from);

    Cards cards_;
    Cards settled_;
    std::vector<Cards> past_;
    std::vector<Cards> future_;
    bool travelled_ = false;
    int last_id_ = 0;
    int selected_id_ = 0;
    int solo_id_ = 0;
};

}  // namespace filterdeck
