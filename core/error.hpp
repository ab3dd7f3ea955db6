#pragma once

#include <stdexcept>

namespace filterdeck {

/// A failure to tell the user about: one line that names the thing and the cause. Exit status 1.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// A bad command line, filter or kernel text. Exit status 2.
class UsageError : public Error {
public:
    using Error::Error;
};

}  // namespace filterdeck
