#include "tests/media/kit/shell.hpp"

#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstdlib>
#include <fstream>
#include <set>
#include <sstream>
#include <stdexcept>

#include "core/text/filter_text.hpp"

namespace filterdeck::test {

namespace fs = std::filesystem;

Outcome shell(const std::string& command) {
    const int out = memfd_create("out", 0);
    const int err = memfd_create("err", 0);
    const auto path = [](int file) { return "/proc/self/fd/" + std::to_string(file); };
    const std::string programs = fs::read_symlink("/proc/self/exe").parent_path();
    const std::string script = "unset DISPLAY WAYLAND_DISPLAY; PATH=" + shell_quote(programs) + ":$PATH bash -c " +
                               shell_quote(command) + " </dev/null >" + path(out) + " 2>" + path(err);
    const int result = std::system(script.c_str());
    Outcome outcome{WIFEXITED(result) ? WEXITSTATUS(result) : -1, read_file(path(out)), read_file(path(err))};
    close(out);
    close(err);
    return outcome;
}

std::string output_of(const std::string& command) {
    const Outcome outcome = shell(command);
    if (outcome.status != 0) throw std::runtime_error(command + " failed: " + outcome.err);
    return outcome.out;
}

std::string read_file(const fs::path& path) {
    std::ostringstream bytes;
    bytes << std::ifstream(path, std::ios::binary).rdbuf();
    return bytes.str();
}

void write_file(const fs::path& path, const std::string& bytes) {
    std::ofstream(path, std::ios::binary) << bytes;
}

ScratchFolder::ScratchFolder() : before_(fs::current_path()) {
    std::string pattern = fs::temp_directory_path() / "filterdeck-test-XXXXXX";
    if (!mkdtemp(pattern.data())) throw std::runtime_error("cannot make " + pattern);
    fs::current_path(path_ = pattern);
}

ScratchFolder::~ScratchFolder() {
    std::error_code ignored;
    fs::current_path(before_, ignored);
    fs::remove_all(path_, ignored);
}

std::string ScratchFolder::listing() const {
    std::set<std::string> names;
    for (const fs::directory_entry& entry : fs::directory_iterator(path_)) names.insert(entry.path().filename());
    std::string text;
    for (const std::string& name : names) text += (text.empty() ? "" : " ") + name;
    return text;
}

}  // namespace filterdeck::test
