#include "ui/platform/interruption.hpp"

#include <atomic>

#include "ui/platform/gl_window.hpp"

namespace filterdeck {
namespace {

std::atomic<bool> signalled = false;

void on_signal(int /*number*/) {
    signalled = true;
    GlWindow::wake();  // One write to a pipe, which a handler may do.
}

}  // namespace

Interruption::Interruption() {
    struct sigaction action {};
    action.sa_handler = on_signal;
    action.sa_flags = SA_RESETHAND | SA_RESTART;
    sigaction(SIGINT, &action, &before_interrupt_);
    sigaction(SIGTERM, &action, &before_terminate_);
}

Interruption::~Interruption() {
    sigaction(SIGINT, &before_interrupt_, nullptr);
    sigaction(SIGTERM, &before_terminate_, nullptr);
}

bool Interruption::happened() {
    return signalled;
}

}  // namespace filterdeck
