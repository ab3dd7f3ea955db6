#include "tests/gui/desktop.hpp"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <X11/Xutil.h>
#include <poll.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <cstdlib>
#include <stdexcept>

namespace filterdeck {
namespace {

constexpr int patience_milliseconds = 60'000;

void wait_to_read(int descriptor, const char* what) {
    pollfd waiting{descriptor, POLLIN, 0};
    if (poll(&waiting, 1, patience_milliseconds) != 1) throw std::runtime_error(std::string("no answer from ") + what);
}

}  // namespace

Background::Background(const std::string& command) {
    const std::string replacing = "exec " + command;
    process_ = fork();
    if (process_ < 0) throw std::runtime_error("cannot start " + command);
    if (process_ > 0) return;
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    execl("/bin/sh", "sh", "-c", replacing.c_str(), nullptr);
    _exit(127);
}

Background::~Background() {
    if (!running()) return;
    kill(process_, SIGTERM);
    waitpid(process_, nullptr, 0);
}

bool Background::running() {
    int result = 0;
    if (status_ < 0 && waitpid(process_, &result, WNOHANG) == process_) {
        status_ = WIFEXITED(result) ? WEXITSTATUS(result) : 128 + WTERMSIG(result);
    }
    return status_ < 0;
}

struct Desktop::Connection {
    std::unique_ptr<Display, int (*)(Display*)> owner;
    Display* display = owner.get();
    Window own_window = XCreateSimpleWindow(display, DefaultRootWindow(display), 0, 0, 1, 1, 0, 0, 0);

    Atom atom(const char* name) const { return XInternAtom(display, name, False); }

    XEvent await(int type) const {
        XEvent event;
        while (XCheckTypedEvent(display, type, &event) == False) wait_to_read(ConnectionNumber(display), "the window");
        return event;
    }

    void tell(Window target, const char* message, std::initializer_list<unsigned long> words) const {
        XEvent event{.xclient = {ClientMessage, 0, True, display, target, atom(message), 32, {}}};
        std::copy(words.begin(), words.end(), event.xclient.data.l);
        XSendEvent(display, target, False, NoEventMask, &event);
    }
};

Desktop::Desktop() {
    if (const char* given = std::getenv("FILTERDECK_TEST_DISPLAY")) {
        name_ = given;
    } else {
        int ends[2];
        if (pipe(ends) != 0) throw std::runtime_error("cannot make a pipe");
        server_ = std::make_unique<Background>(
            "Xvfb -screen 0 1024x640x24 -nolisten tcp -noreset 2>/dev/null -displayfd " + std::to_string(ends[1]));
        close(ends[1]);
        wait_to_read(ends[0], "Xvfb");
        name_ = ":";
        for (char digit = 0; read(ends[0], &digit, 1) == 1 && digit != '\n';) name_ += digit;
        close(ends[0]);
    }
    Display* display = XOpenDisplay(name_.c_str());
    if (display == nullptr) throw std::runtime_error("cannot open the display " + name_);
    connection_ = std::make_unique<Connection>(Connection{{display, XCloseDisplay}});
}

Desktop::~Desktop() = default;

Pixels Desktop::pixels(Rect area) const {
    Display* display = connection_->display;
    const std::unique_ptr<XImage, void (*)(XImage*)> image(
        XGetImage(display, DefaultRootWindow(display), area.x, area.y, area.width, area.height, AllPlanes, ZPixmap),
        [](XImage* owned) { XDestroyImage(owned); });
    Pixels pixels;
    for (int y = 0; y < area.height; ++y) {
        for (int x = 0; x < area.width; ++x) {
            for (const int shift : {16, 8, 0}) pixels.push_back(XGetPixel(image.get(), x, y) >> shift);
        }
    }
    return pixels;
}

std::string Desktop::clipboard() const {
    const Connection& x = *connection_;
    const Atom property = x.atom("PASTED");
    XConvertSelection(x.display, x.atom("CLIPBOARD"), x.atom("UTF8_STRING"), property, x.own_window, CurrentTime);
    if (x.await(SelectionNotify).xselection.property == None) return {};
    Atom type = None;
    int format = 0;
    unsigned long length = 0;
    unsigned long left = 0;
    unsigned char* bytes = nullptr;
    XGetWindowProperty(x.display, x.own_window, property, 0, 1 << 20, True, AnyPropertyType, &type, &format, &length,
                       &left, &bytes);
    const std::unique_ptr<unsigned char, int (*)(void*)> owner(bytes, XFree);
    return {bytes, bytes + length};
}

void Desktop::drop(const std::vector<std::string>& paths, Point point) const {
    const Connection& x = *connection_;
    const Window root = DefaultRootWindow(x.display);
    Window target = None;
    XTranslateCoordinates(x.display, root, root, point.x, point.y, &point.x, &point.y, &target);
    constexpr unsigned long protocol_version = 5;
    XSetSelectionOwner(x.display, x.atom("XdndSelection"), x.own_window, CurrentTime);
    x.tell(target, "XdndEnter", {x.own_window, protocol_version << 24, x.atom("text/uri-list")});
    x.tell(target, "XdndDrop", {x.own_window, 0, CurrentTime});

    const XSelectionRequestEvent request = x.await(SelectionRequest).xselectionrequest;
    std::string list;
    for (const std::string& path : paths) list.append("file://").append(path).append("\r\n");
    XChangeProperty(x.display, request.requestor, request.property, request.target, 8, PropModeReplace,
                    reinterpret_cast<const unsigned char*>(list.data()), static_cast<int>(list.size()));
    XEvent answer{.xselection = {SelectionNotify, 0, True, x.display, request.requestor, request.selection,
                                 request.target, request.property, request.time}};
    XSendEvent(x.display, request.requestor, False, NoEventMask, &answer);
    XSync(x.display, False);
}

}  // namespace filterdeck
