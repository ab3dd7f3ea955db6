#pragma once

#include "core/custom/code_watcher.hpp"
#include "ui/session.hpp"

namespace filterdeck {

/// The text in the editor.
struct Draft {
    int card_id = 0;
    std::string path{};
    std::string text{};
    int outside_saves = 0;
    int version = 0;  ///< Changes when the text is replaced, not typed.
};

/// Keeps the chain's custom filters at the last good version of their files.
class CodeDesk {
public:
    explicit CodeDesk(CodeRuntime& runtime) : runtime_(runtime), watcher_(runtime, GlWindow::wake) {}

    /// Call once in each frame, when no card is being drawn.
    void follow(Session& session);

    CodeState state_of(const CodeFile& file) const;

    /// With the parameters that the files will have when the chain is next loaded.
    Chain as_saved(Chain chain) const;

    /// Once it has given one, it keeps doing so.
    const std::optional<Crash>& look_for_crash();
    const std::optional<Crash>& crash() const { return crash_; }

    /// Null while the editor is closed.
    const Draft* draft() const { return draft_ ? &*draft_ : nullptr; }
    void open_editor(const Card& card);
    void close_editor() { draft_.reset(); }

    /// An example, or a file that cannot be written, first gets a copy among the user's own.
    void type(Session& session, const std::string& text);

private:
    void watch(const Document& document);
    void follow_draft(const Document& document);

    CodeRuntime& runtime_;
    CodeWatcher watcher_;
    bool has_seen_code_ = false;
    std::optional<Crash> crash_;
    std::optional<Draft> draft_;
    int versions_ = 0;
    std::map<std::string, std::vector<Diagnostic>> told_;
};

}  // namespace filterdeck
