#include "app/media/staged_output.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <cstring>

#include "core/error.hpp"

namespace filterdeck {
namespace {

namespace fs = std::filesystem;

[[noreturn]] void refuse(const std::string& output, std::string_view cause) {
    throw Error(fmt::format("cannot write {}: {}", output, cause));
}

/// Makes a file as private as the one that it replaces, and safe on the disk before that one goes.
void prepare_to_replace(const fs::path& staged, const fs::path& existing) {
    const int file = open(staged.c_str(), O_RDONLY | O_CLOEXEC);
    const int code = file < 0 || fsync(file) != 0 ? errno : 0;
    if (file >= 0) close(file);
    if (code != 0 && code != EINVAL) throw fs::filesystem_error("", std::error_code(code, std::generic_category()));
    std::error_code not_supported;
    fs::permissions(staged, fs::status(existing).permissions(), not_supported);
}

}  // namespace

StagedOutput::StagedOutput(std::string output, bool overwrite, const std::vector<fs::path>& inputs) try
    : output_(std::move(output)), overwrite_(overwrite), target_(fs::weakly_canonical(fs::absolute(output_))) {
    if (is_still_name(output_) && !fs::exists(target_)) numbered_ = Numbered::parse(output_);
    for (const fs::path& file : numbered_ ? numbered_->existing() : std::vector{target_}) {
        for (const fs::path& input : inputs) {
            std::error_code absent;
            if (fs::equivalent(file, input, absent)) refuse(output_, "it is an input, so choose another name");
        }
    }
    refuse_existing();

    // A sequence's own folder is made only when there is something to put in it.
    fs::path folder = target_.parent_path();
    while (numbered_ && !fs::exists(folder)) folder = folder.parent_path();
    std::string pattern = folder / ".filterdeck-XXXXXX";
    if (!mkdtemp(pattern.data())) refuse(output_, std::strerror(errno));
    staging_ = pattern;
} catch (const fs::filesystem_error& error) {
    refuse(error.path1(), error.code().message());
}

StagedOutput::~StagedOutput() {
    std::error_code ignored;
    fs::remove_all(staging_, ignored);
}

void StagedOutput::refuse_existing() const {
    std::vector<fs::path> existing;
    if (numbered_) {
        existing = numbered_->existing();
    } else if (fs::exists(target_)) {
        existing = {output_};
    }
    for (const fs::path& file : existing) {
        if (!fs::is_regular_file(file)) refuse(file, "it exists and is not a file");
        if (!overwrite_) refuse(file, "it exists; --overwrite replaces it");
        if (access(file.c_str(), W_OK) != 0) refuse(file, std::strerror(errno));
    }
}

std::string StagedOutput::name_of_file(long number) const {
    return numbered_ ? numbered_->name(number) : target_.filename().string();
}

fs::path StagedOutput::next_file() {
    return staging_ / (name_of_file(++files_) + ".part");
}

void StagedOutput::commit() try {
    refuse_existing();
    const fs::path folder = target_.parent_path();
    fs::create_directories(folder);
    for (long number = 1; number <= files_; ++number) {
        const std::string name = name_of_file(number);
        const fs::path staged = staging_ / (name + ".part");
        if (fs::exists(folder / name)) prepare_to_replace(staged, folder / name);
        fs::rename(staged, folder / name);
    }
} catch (const fs::filesystem_error& error) {
    refuse(output_, error.code().message());
}

}  // namespace filterdeck
