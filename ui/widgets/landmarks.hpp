#pragma once

#include <string>
#include <string_view>

#include "ui/widgets/box.hpp"

namespace filterdeck {

/// Tells a script where the window's controls are and what it shows, through a file of `name<TAB>value` lines.
/// Without a file it does nothing.
class Landmarks {
public:
    void write_to(std::string path) { path_ = std::move(path); }
    bool wanted() const { return !path_.empty(); }

    /// The value is x, y, width and height.
    void note(std::string_view name, Box box);
    void note(std::string_view name, std::string_view value);

    /// Call once the frame is on the screen.
    void publish();

private:
    friend class Scope;

    std::string path_;
    std::string prefix_;
    std::string lines_;
    std::string published_;
};

/// Notes the last item, if it can be seen.
void landmark(std::string_view name);

/// Keeps the widgets within its lifetime apart from others of the same names, in ImGui and among the landmarks.
class Scope {
public:
    explicit Scope(std::string_view name);

    /// For something whose name changes while its state in ImGui should last.
    Scope(std::string_view name, int id);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

private:
    std::size_t outer_length_;
};

}  // namespace filterdeck
