#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/media/paths.hpp"

namespace filterdeck {

/// A file or a numbered sequence that is written in a hidden folder beside its place, and moved there when whole.
class StagedOutput {
public:
    /// Throws an Error if the output cannot be written, is one of `inputs`, or exists and may not be overwritten.
    StagedOutput(std::string output, bool overwrite, const std::vector<std::filesystem::path>& inputs);

    /// Removes whatever was not committed.
    ~StagedOutput();
    StagedOutput(const StagedOutput&) = delete;
    StagedOutput& operator=(const StagedOutput&) = delete;

    bool is_sequence() const { return numbered_.has_value(); }

    /// Where to write the next file; a sequence counts from 1.
    std::filesystem::path next_file();

    void commit();

private:
    void refuse_existing() const;
    std::string name_of_file(long number) const;

    std::string output_;
    bool overwrite_;
    std::optional<Numbered> numbered_;
    std::filesystem::path target_;  ///< With links followed.
    std::filesystem::path staging_;
    long files_ = 0;
};

}  // namespace filterdeck
