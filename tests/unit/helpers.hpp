#pragma once

#include <gmock/gmock.h>

#include <cstdlib>
#include <filesystem>
#include <string>

#include "core/error.hpp"
#include "core/text/text_file.hpp"

namespace filterdeck::test {

using testing::HasSubstr;

/// The message of the error that `action` must throw.
template <class Expected = UsageError, class Action>
std::string refusal(Action action) {
    try {
        action();
    } catch (const Expected& error) {
        EXPECT_THAT(error.what(), testing::Not(HasSubstr("\n")));
        return error.what();
    }
    ADD_FAILURE() << "nothing was refused";
    return {};
}

/// A folder that lasts as long as the object.
class Scratch {
public:
    Scratch() : path_(testing::TempDir() + "filterdeck-XXXXXX") {
        if (!mkdtemp(path_.data())) throw Error("cannot make " + path_);
        path_ = std::filesystem::canonical(path_);
    }
    ~Scratch() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    std::string path(const std::string& name) const { return path_ + '/' + name; }

    /// Gives the file's path.
    std::string write(const std::string& name, std::string_view text) const {
        std::filesystem::create_directories(std::filesystem::path(path(name)).parent_path());
        write_text_file(path(name), text);
        return path(name);
    }

private:
    std::string path_;
};

inline constexpr std::string_view negative_cube = "LUT_1D_SIZE 2\n1 1 1\n0 0 0\n";

}  // namespace filterdeck::test
