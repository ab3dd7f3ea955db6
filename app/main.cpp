#include <csignal>
#include <exception>

#include "app/commands/command_line.hpp"
#include "app/commands/report.hpp"
#include "core/error.hpp"

int main(int argc, char** argv) {
    using namespace filterdeck;
    // A closed pipe or a file past its size limit is then an error that gets a message and is cleaned up after.
    std::signal(SIGPIPE, SIG_IGN);
    std::signal(SIGXFSZ, SIG_IGN);
    try {
        return run_command_line({argv + 1, argv + argc});
    } catch (const UsageError& error) {
        say(error.what());
        return 2;
    } catch (const std::bad_alloc&) {
        say("out of memory");
    } catch (const std::exception& error) {
        say(error.what());
    }
    return 1;
}
