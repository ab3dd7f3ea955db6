#pragma once

#include <chrono>
#include <condition_variable>
#include <functional>
#include <map>
#include <mutex>
#include <thread>

#include "core/custom/code_runtime.hpp"

namespace filterdeck {

struct CodeState {
    std::shared_ptr<const CustomCode> latest{};   ///< What the file holds, or is about to.
    std::shared_ptr<const CustomCode> current{};  ///< For the chain: the last that compiled, if any has.
    bool works = false;                           ///< `current` has compiled.
    bool pending = true;                          ///< `latest` has not been tried yet.
    std::vector<Diagnostic> faults{};             ///< Of the last that was tried.
    std::string file_trouble{};                   ///< Why the file cannot be read or written.
    int outside_saves = 0;
};

/// Follows the files of custom filters on a thread of its own, and compiles each new version. It reads them by name
/// ten times a second, which sees every way of saving, through links and network mounts too.
class CodeWatcher {
public:
    /// `on_change` is called from that thread.
    CodeWatcher(CodeRuntime& runtime, std::function<void()> on_change);

    /// Writes the edits that still wait.
    ~CodeWatcher();

    /// Follows just these from now on.
    void watch(const std::vector<CodeFile>& files);

    /// Writes a watched file, and compiles it, once no edit has come for a moment.
    void edit(const std::string& path, const std::string& text);

    std::optional<CodeState> state(const std::string& path) const;

private:
    using Clock = std::chrono::steady_clock;

    struct Watched {
        CodeState state{};
        std::string on_disk{};  ///< As plain_code gives it.
        bool crlf = false;
        std::optional<Clock::time_point> write_at{};
        bool unsaved = false;
        bool wanted = true;
    };
    using Lock = std::unique_lock<std::mutex>;

    // Each lets go of the lock while it works, and gives whether the state changed.
    bool write(Lock& lock, const std::string& path, Watched& file);
    bool read(Lock& lock, const std::string& path, Watched& file);
    bool compile(Lock& lock, Watched& file);
    void run();

    CodeRuntime& runtime_;
    std::function<void()> on_change_;
    mutable std::mutex mutex_;
    std::condition_variable changed_;
    std::map<std::string, Watched> files_;  ///< Only the thread removes any.
    bool quitting_ = false;
    std::jthread thread_;
};

}  // namespace filterdeck
