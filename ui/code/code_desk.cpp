#include "ui/code/code_desk.hpp"

#include <unistd.h>

#include <filesystem>

#include "core/text/text_file.hpp"
#include "ui/model/files.hpp"

namespace filterdeck {
namespace {

/// Saving renames a new file over the old one, so the folder counts too.
bool can_save_to(const std::string& path) {
    if (is_example(path)) return false;
    std::error_code unreadable;
    const std::filesystem::path file = std::filesystem::canonical(path, unreadable);
    return std::filesystem::is_regular_file(file, unreadable) && access(file.c_str(), W_OK) == 0 &&
           access(file.parent_path().c_str(), W_OK) == 0;
}

}  // namespace

void CodeDesk::watch(const Document& document) {
    std::vector<CodeFile> files;
    for (const Card& card : document.cards()) {
        if (const CodeFile* file = code_of(card.filter)) files.push_back(*file);
    }
    has_seen_code_ = has_seen_code_ || !files.empty();
    if (has_seen_code_) watcher_.watch(files);
}

void CodeDesk::follow(Session& session) {
    watch(session.document);
    for (const Card& card : session.document.cards()) {
        const CodeFile* file = code_of(card.filter);
        if (!file) continue;
        const CodeState state = state_of(*file);
        // Errors show in the card, which may be out of sight while the user types in another program.
        if (std::exchange(told_[file->path], state.faults) != state.faults && !state.faults.empty() && state.works &&
            !(draft_ && draft_->path == file->path)) {
            session.notices.post(Tone::error, CodeError(file->code->name, state.faults).what());
        }
        if (state.current == file->code) continue;
        // A file's text is no part of the chain's history, so undoing never brings an old version back.
        session.document.revise([newer = CodeFile{file->path, state.current}](Filter& filter) {
            if (const CodeFile* older = code_of(filter); older && older->path == newer.path) set_code(filter, newer);
        });
    }
    follow_draft(session.document);
}

void CodeDesk::follow_draft(const Document& document) {
    if (!draft_) return;
    const std::optional<int> index = document.index_of(draft_->card_id);
    const CodeFile* file = index ? code_of(document.cards()[*index].filter) : nullptr;
    if (!file) return close_editor();
    if (file->path != draft_->path || state_of(*file).outside_saves != draft_->outside_saves)
        open_editor(document.cards()[*index]);
}

CodeState CodeDesk::state_of(const CodeFile& file) const {
    return watcher_.state(file.path).value_or(CodeState{file.code, file.code});
}

Chain CodeDesk::as_saved(Chain chain) const {
    for (Filter& filter : chain) {
        const CodeFile* file = code_of(filter);
        const auto latest = file ? state_of(*file).latest : nullptr;
        if (latest && latest->faults.empty()) set_code(filter, {file->path, latest});
    }
    return chain;
}

const std::optional<Crash>& CodeDesk::look_for_crash() {
    if (has_seen_code_ && !crash_) crash_ = runtime_.crash();
    return crash_;
}

void CodeDesk::open_editor(const Card& card) {
    const CodeFile* file = code_of(card.filter);
    if (!file) return;
    const CodeState state = state_of(*file);
    draft_ = Draft{card.id, file->path, state.latest->text, state.outside_saves, ++versions_};
}

void CodeDesk::type(Session& session, const std::string& text) {
    const std::optional<int> index = draft_ ? session.document.index_of(draft_->card_id) : std::nullopt;
    if (!draft_ || !index) return;
    Filter& filter = session.document.cards()[*index].filter;
    const CodeFile* file = code_of(filter);
    if (!file) return;
    check_text(text, "the code");
    draft_->text = text;
    if (!can_save_to(file->path)) {
        const std::string stem = std::filesystem::path(file->path).stem().string();
        const std::string copy = free_name(config_path("custom/" + stem), ".cu");
        make_folders_for(copy);
        write_text_file(copy, file->code->text);
        set_code(filter, load_code(copy));
        draft_->path = copy;
        draft_->outside_saves = 0;
        session.notices.post(Tone::done, "Your version is kept in " + copy);
    }
    watch(session.document);
    watcher_.edit(draft_->path, text);
}

}  // namespace filterdeck
