#include "ui/platform/file_dialog.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <utility>
#include <vector>

#include "core/error.hpp"
#include "ui/platform/gl_window.hpp"

namespace filterdeck {
namespace {

using Command = std::vector<std::string>;

/// GNOME's dialog and KDE's.
std::vector<Command> commands_for(const FileQuestion& question) {
    Command zenity{"zenity", "--file-selection", "--title=" + question.title, "--filename=" + question.start};
    if (question.saving) zenity.insert(zenity.end(), {"--save", "--confirm-overwrite"});
    return {zenity,
            {"kdialog", "--title", question.title, question.saving ? "--getsavefilename" : "--getopenfilename",
             question.start}};
}

/// The new process, or 0 if there is no such program.
pid_t spawn(Command command, int output) {
    std::vector<char*> arguments;
    for (std::string& word : command) arguments.push_back(word.data());
    arguments.push_back(nullptr);
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    posix_spawn_file_actions_addopen(&actions, STDERR_FILENO, "/dev/null", O_WRONLY, 0);
    pid_t process = 0;
    const int error = posix_spawnp(&process, arguments[0], &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    return error == 0 ? process : 0;
}

/// Reads to the end, and closes `input`.
std::string read_line(int input) {
    std::string text;
    char block[512];
    for (ssize_t count = 0; (count = read(input, block, sizeof block)) > 0;) text.append(block, count);
    close(input);
    if (text.ends_with('\n')) text.pop_back();
    return text;
}

}  // namespace

FileDialog::~FileDialog() {
    if (process_ == 0) return;
    kill(process_, SIGTERM);
    waitpid(process_, nullptr, 0);
}

void FileDialog::ask(FileQuestion question) {
    if (process_ != 0) return;
    int ends[2];
    if (pipe2(ends, O_CLOEXEC) != 0) throw Error("cannot start the file dialog: too many open files");
    for (const Command& command : commands_for(question)) {
        if (process_ == 0) process_ = spawn(command, ends[1]);
    }
    close(ends[1]);
    if (process_ == 0) {
        close(ends[0]);
        throw Error("this desktop has no file dialog: install zenity or kdialog, or drop the file on the window");
    }
    question_ = std::move(question);
    std::promise<std::string> answer;
    answered_ = answer.get_future();
    reader_ = std::jthread([input = ends[0], promised = std::move(answer)]() mutable {
        promised.set_value(read_line(input));
        GlWindow::wake();
    });
}

void FileDialog::poll() {
    if (process_ == 0 || answered_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    waitpid(std::exchange(process_, 0), nullptr, 0);
    GlWindow::wake();  // To draw what the answer changes.
    const FileQuestion question = std::move(question_);
    if (const std::string path = answered_.get(); !path.empty()) question.on_chosen(path);
}

}  // namespace filterdeck
