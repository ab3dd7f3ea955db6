#pragma once

#include <csignal>

namespace filterdeck {

/// For its lifetime, the first SIGINT or SIGTERM wakes the window so that it can close in order.
class Interruption {
public:
    Interruption();
    ~Interruption();
    Interruption(const Interruption&) = delete;
    Interruption& operator=(const Interruption&) = delete;

    static bool happened();

private:
    struct sigaction before_interrupt_ {};
    struct sigaction before_terminate_ {};
};

}  // namespace filterdeck
