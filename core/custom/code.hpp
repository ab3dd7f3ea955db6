#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/custom/diagnostic.hpp"
#include "core/custom/signature.hpp"
#include "core/filter.hpp"

// A custom filter's parameters come from its file, so each set of them makes a FilterType of its own.
namespace filterdeck {

/// One version of a custom filter's text. It never changes.
struct CustomCode {
    std::string name{};  ///< What messages call it.
    std::string text{};  ///< As plain_code gives it.
    Signature signature{};
    std::vector<Diagnostic> faults{};  ///< Why the signature could not be read, if it could not.

    /// Throws the faults, if there are any.
    void check() const {
        if (!faults.empty()) throw CodeError(name, faults);
    }
};

/// With LF to end lines, and ASCII for what web pages and word processors put in its place.
std::string plain_code(std::string_view text);

/// Keeps the text's faults for later, so that a chain still loads while its file is half written.
std::shared_ptr<const CustomCode> parse_code(const std::string& path, std::string_view text);

std::vector<std::string_view> example_names();

/// Whether the value of `file` names one of the built-in examples, not a file.
bool is_example(std::string_view path);

/// Throws an Error if the file cannot be read.
CodeFile load_code(const std::string& path);

/// Null for another kind of filter, and for one that has no file yet.
const CodeFile* code_of(const Filter& filter);

/// Gives a custom filter a file and its parameters. Values that the user changed stay wherever they still fit.
void set_code(Filter& filter, CodeFile file);

}  // namespace filterdeck
