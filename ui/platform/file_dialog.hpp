#pragma once

#include <sys/types.h>

#include <functional>
#include <future>
#include <string>
#include <thread>

namespace filterdeck {

struct FileQuestion {
    std::string title{};
    bool saving = false;  ///< The dialog then asks before it gives the name of an existing file.
    std::string start{};  ///< A folder that ends in a slash, or a file to suggest.
    std::function<void(const std::string& path)> on_chosen{};
};

/// The desktop's file dialog. It is a process of its own, so the window stays live.
class FileDialog {
public:
    /// Closes a dialog that is still open.
    ~FileDialog();

    /// Does nothing while a dialog is open. Throws an Error if the desktop has none.
    void ask(FileQuestion question);

    /// Calls the question's `on_chosen` if the user has answered.
    void poll();

private:
    pid_t process_ = 0;
    FileQuestion question_;
    std::future<std::string> answered_;
    std::jthread reader_;
};

}  // namespace filterdeck
