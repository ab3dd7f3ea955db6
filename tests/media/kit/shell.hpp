#pragma once

#include <filesystem>
#include <string>

namespace filterdeck::test {

struct Outcome {
    int status = 0;
    std::string out{};
    std::string err{};
};

/// Runs a shell command with no display, and with the `filterdeck` beside this program first on PATH.
Outcome shell(const std::string& command);

/// Its standard output. Throws if it fails.
std::string output_of(const std::string& command);

std::string read_file(const std::filesystem::path& path);
void write_file(const std::filesystem::path& path, const std::string& bytes);

/// A new empty folder that is the working folder while it lives.
class ScratchFolder {
public:
    ScratchFolder();
    ~ScratchFolder();
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;

    /// The names in it, hidden ones too, sorted and with spaces between.
    std::string listing() const;

private:
    std::filesystem::path before_;
    std::filesystem::path path_;
};

}  // namespace filterdeck::test
