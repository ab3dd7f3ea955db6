#pragma once

#include <sys/types.h>

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "core/geometry.hpp"

namespace filterdeck {

/// Rows of red, green and blue bytes.
using Pixels = std::vector<std::uint8_t>;

/// A shell command that runs beside the test. It is asked to end when this goes, or the test program does.
class Background {
public:
    explicit Background(const std::string& command);
    ~Background();
    Background(const Background&) = delete;
    Background& operator=(const Background&) = delete;

    bool running();

    /// The exit status, once it is no longer running.
    int status() const { return status_; }

private:
    pid_t process_;
    int status_ = -1;
};

/// An X display with no window manager: the one that FILTERDECK_TEST_DISPLAY names, else an Xvfb of its own.
class Desktop {
public:
    Desktop();
    ~Desktop();

    const std::string& name() const { return name_; }
    Pixels pixels(Rect area) const;
    std::string clipboard() const;

    /// Drops files on the window at `point`, as a file manager would.
    void drop(const std::vector<std::string>& paths, Point point) const;
    void drop(const std::string& path, Point point) const { drop(std::vector{path}, point); }

private:
    struct Connection;

    std::unique_ptr<Background> server_;
    std::string name_;
    std::unique_ptr<Connection> connection_;
};

}  // namespace filterdeck
