#include "core/custom/code_watcher.hpp"

#include <algorithm>
#include <filesystem>
#include <utility>

#include "core/text/scan.hpp"
#include "core/text/text_file.hpp"

namespace filterdeck {
namespace {

constexpr std::chrono::milliseconds look_interval{100};
constexpr std::chrono::milliseconds typing_pause{300};

/// A file that is being saved is missing, empty or half written for about this long.
constexpr std::chrono::milliseconds saving_time{20};

struct Reading {
    std::string text{};
    std::string trouble{};
    bool operator==(const Reading&) const = default;
};

Reading read_once(const std::string& path) {
    try {
        return {read_text_file(path)};
    } catch (const Error& error) {
        return {.trouble = error.what()};
    }
}

/// A pipe gives its text only once.
bool can_be_followed(const std::string& path) {
    std::error_code unreadable;
    return !is_example(path) && !std::filesystem::is_other(path, unreadable);
}

}  // namespace

CodeWatcher::CodeWatcher(CodeRuntime& runtime, std::function<void()> on_change)
    : runtime_(runtime), on_change_(std::move(on_change)), thread_([this] { run(); }) {}

CodeWatcher::~CodeWatcher() {
    const Lock lock(mutex_);
    quitting_ = true;
    changed_.notify_one();
}

void CodeWatcher::watch(const std::vector<CodeFile>& files) {
    const Lock lock(mutex_);
    for (auto& [path, file] : files_) file.wanted = std::ranges::count(files, path, &CodeFile::path) > 0;
    for (const CodeFile& file : files) {
        if (files_.contains(file.path)) continue;
        files_[file.path] = {.state = {file.code, file.code}, .on_disk = file.code->text};
        changed_.notify_one();
    }
}

void CodeWatcher::edit(const std::string& path, const std::string& text) {
    const Lock lock(mutex_);
    Watched& file = files_.at(path);
    file.state.latest = parse_code(path, text);
    file.state.pending = file.unsaved = true;
    file.write_at = Clock::now() + typing_pause;
}

std::optional<CodeState> CodeWatcher::state(const std::string& path) const {
    const Lock lock(mutex_);
    const auto found = files_.find(path);
    return found == files_.end() ? std::nullopt : std::optional(found->second.state);
}

bool CodeWatcher::write(Lock& lock, const std::string& path, Watched& file) {
    file.write_at.reset();
    const std::shared_ptr<const CustomCode> code = file.state.latest;
    std::string text = code->text;
    if (file.crlf) replace_all(text, "\n", "\r\n");
    std::string trouble;
    lock.unlock();
    try {
        write_text_file(path, text);
    } catch (const Error& error) {
        trouble = error.what();
    }
    lock.lock();
    if (trouble.empty()) file.on_disk = code->text;
    file.unsaved = !trouble.empty();
    file.state.file_trouble = trouble;
    return true;
}

bool CodeWatcher::read(Lock& lock, const std::string& path, Watched& file) {
    lock.unlock();
    const bool followed = can_be_followed(path);
    const Reading reading = followed ? read_once(path) : Reading{};
    const bool differs = followed && (!reading.trouble.empty() || plain_code(reading.text) != file.on_disk);
    if (differs) std::this_thread::sleep_for(saving_time);
    const bool steady = !differs || read_once(path) == reading;
    lock.lock();
    if (!followed || !steady || file.write_at) return false;

    CodeState& state = file.state;
    if (reading.trouble.empty()) file.crlf = reading.text.find("\r\n") != std::string::npos;
    if (!differs || !reading.trouble.empty())
        return !file.unsaved && std::exchange(state.file_trouble, reading.trouble) != reading.trouble;
    state.latest = parse_code(path, reading.text);
    state.pending = true;
    state.file_trouble.clear();
    ++state.outside_saves;
    file.on_disk = state.latest->text;
    file.unsaved = false;
    return true;
}

bool CodeWatcher::compile(Lock& lock, Watched& file) {
    CodeState& state = file.state;
    if (!state.pending || file.write_at) return false;
    const std::shared_ptr<const CustomCode> code = state.latest;
    std::vector<Diagnostic> faults;
    lock.unlock();
    try {
        code->check();
        runtime_.compile(*code);
    } catch (const CodeError& error) {
        faults = error.diagnostics;
    } catch (const std::exception& error) {
        faults = {{0, error.what()}};
    }
    lock.lock();
    // With nothing better to run, a faulty version still gives the panel its parameters.
    if (faults.empty() || (!state.works && code->faults.empty())) state.current = code;
    state.works = state.works || faults.empty();
    state.faults = std::move(faults);
    state.pending = state.latest != code;
    return true;
}

void CodeWatcher::run() {
    Lock lock(mutex_);
    for (bool last_round = false; !last_round;) {
        last_round = quitting_;
        std::erase_if(files_, [](const auto& entry) { return !entry.second.wanted && !entry.second.write_at; });
        for (auto& [path, file] : files_) {
            const bool due = file.write_at && (last_round || Clock::now() >= *file.write_at);
            const bool changed = due ? write(lock, path, file) : !quitting_ && read(lock, path, file);
            if (quitting_) continue;
            if (changed) on_change_();
            if (compile(lock, file)) on_change_();
        }
        if (files_.empty()) {
            changed_.wait(lock, [this] { return quitting_ || !files_.empty(); });
        } else if (!quitting_) {
            changed_.wait_for(lock, look_interval);
        }
    }
}

}  // namespace filterdeck
