#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace filterdeck {

enum class Tone : std::uint8_t { done, warning, error };

struct Notice {
    Tone tone = Tone::done;
    std::string message{};
    std::optional<double> shown_until{};  ///< Set when it is first drawn, so that a hidden window loses none.
};

/// The messages that lie over the picture for a while.
class Notices {
public:
    /// A message that already shows only stays longer.
    void post(Tone tone, const std::string& message) {
        std::erase_if(list_, [&](const Notice& notice) { return notice.message == message; });
        if (list_.size() == most) list_.erase(list_.begin());
        list_.push_back({tone, message});
    }

    std::vector<Notice>& list() { return list_; }

private:
    static constexpr std::size_t most = 4;
    std::vector<Notice> list_;
};

}  // namespace filterdeck
