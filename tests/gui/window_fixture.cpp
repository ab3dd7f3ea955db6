#include "tests/gui/window_fixture.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <fstream>
#include <thread>

#include "core/text/filter_text.hpp"
#include "core/text/scan.hpp"

namespace filterdeck::test {
namespace {

namespace fs = std::filesystem;

constexpr std::chrono::seconds patience{60};

std::string make_folder() {
    std::string name = testing::TempDir() + "filterdeck-gui-XXXXXX";
    if (mkdtemp(name.data()) == nullptr) throw std::runtime_error("cannot make " + name);
    return name;
}

}  // namespace

FILTERDECK_ON_BOTH_BACKENDS(Window);

WindowFixture::WindowFixture() : folder_(make_folder()) {
    write("filterdeck/settings.json",
          R"({"version": 1, "width": 1024, "height": 640, "panel_width": 360, "recent": []})");
}

WindowFixture::~WindowFixture() {
    window_.reset();
    std::error_code ignored;
    fs::remove_all(folder_, ignored);
}

Desktop& WindowFixture::desktop() {
    static Desktop shared;
    return shared;
}

void WindowFixture::on_backend(const std::string& name) {
    backend_name_ = name;
    use_backend(name);
}

void WindowFixture::make_still() const {
    shell(fmt::format("ffmpeg -v error -f lavfi -i mandelbrot=s={}x{} -frames:v 1 -pix_fmt rgb24 still.png",
                      picture_size.width, picture_size.height));
}

void WindowFixture::make_clip() const {
    shell(fmt::format("ffmpeg -v error -f lavfi -i testsrc2=s={}x{}:r=10:d=2 -pix_fmt yuv420p clip.mp4",
                      picture_size.width, picture_size.height));
}

std::string WindowFixture::program(const std::string& command) const {
    const std::string beside = fs::read_symlink("/proc/self/exe").parent_path();
    return fmt::format("env DISPLAY={0} XDG_CONFIG_HOME={1} PATH={1}/bin:{2}:\"$PATH\" {3} --backend {4}",
                       desktop().name(), shell_quote(folder_), shell_quote(beside), command, backend_name_);
}

std::string WindowFixture::shell(const std::string& command) const {
    FILE* pipe = popen(fmt::format("cd {} && {}", shell_quote(folder_), command).c_str(), "r");
    if (pipe == nullptr) throw std::runtime_error("cannot run " + command);
    std::string output;
    for (int letter = 0; (letter = std::fgetc(pipe)) != EOF;) output += static_cast<char>(letter);
    if (pclose(pipe) != 0) throw std::runtime_error("failed: " + command);
    return output;
}

void WindowFixture::write(const std::string& name, const std::string& contents) const {
    fs::create_directories(fs::path(path_of(name)).parent_path());
    std::ofstream(path_of(name)) << contents;
}

Pixels WindowFixture::decode(const std::string& name) const {
    const std::string bytes = shell("ffmpeg -v error -i " + name + " -f rawvideo -pix_fmt rgb24 -");
    return {bytes.begin(), bytes.end()};
}

Pixels WindowFixture::render(const std::string& arguments) const {
    shell(program("filterdeck render " + arguments + " --frames 1 --overwrite -o rendered.png"));
    return decode("rendered.png");
}

void WindowFixture::answer_file_dialogs_with(const std::string& name) const {
    write("bin/zenity", "#!/bin/sh\necho " + shell_quote(path_of(name)) + "\n");
    fs::permissions(path_of("bin/zenity"), fs::perms::owner_all);
}

void WindowFixture::start(const std::string& arguments) {
    fs::remove(path_of("landmarks"));
    window_ = std::make_unique<Background>(fmt::format(
        "env -C {} {}", shell_quote(folder_), program("filterdeck --mute --landmarks landmarks " + arguments)));
    // With no window manager, keys go to the window under the mouse.
    move_to(spot("picture", 0.5, 0.1));
}

void WindowFixture::start_unscaled(const std::string& arguments) {
    start(arguments);
    press("ctrl+1");
}

int WindowFixture::quit() {
    xdotool("key ctrl+q");
    wait_until("the program to end", [this] { return !window_->running(); });
    return window_->status();
}

void WindowFixture::read_landmarks() {
    landmarks_.clear();
    std::ifstream file(path_of("landmarks"));
    for (std::string name, value; std::getline(file, name, '\t') && std::getline(file, value);)
        landmarks_[name] = value;
}

void WindowFixture::wait_until(const std::string& what, const std::function<bool()>& condition) {
    const auto end = std::chrono::steady_clock::now() + patience;
    for (;;) {
        const bool hopeless = !window_->running() || std::chrono::steady_clock::now() > end;
        read_landmarks();
        if (condition()) return;
        if (hopeless)
            throw std::runtime_error("waited in vain for " + what + "; the window has\n" +
                                     shell("tail -20 landmarks 2>&1; true"));
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
}

void WindowFixture::wait_for(const std::string& landmark, const testing::Matcher<std::string>& value) {
    wait_until(landmark + " that " + testing::DescribeMatcher<std::string>(value),
               [&] { return landmarks_.contains(landmark) && value.Matches(landmarks_[landmark]); });
}

void WindowFixture::wait_for_picture(const Pixels& expected, const std::string& landmark) {
    wait_until("the right pixels in the " + landmark, [&] { return desktop().pixels(box_of(landmark)) == expected; });
}

std::string WindowFixture::value_of(const std::string& landmark) {
    wait_for(landmark, testing::_);
    return landmarks_[landmark];
}

Rect WindowFixture::box_of(const std::string& landmark) {
    Rect box;
    std::istringstream(value_of(landmark)) >> box.x >> box.y >> box.width >> box.height;
    return box;
}

Point WindowFixture::spot(const std::string& landmark, double across, double down) {
    const Rect box = box_of(landmark);
    return {box.x + static_cast<int>(box.width * across), box.y + static_cast<int>(box.height * down)};
}

void WindowFixture::xdotool(const std::string& arguments) const {
    shell("DISPLAY=" + desktop().name() + " xdotool " + arguments);
}

void WindowFixture::use_mouse(const std::string& action) {
    xdotool(action);
    const std::string state = fmt::format("{} {} {}", mouse_.x, mouse_.y, mouse_down_ ? "down" : "up");
    wait_until("the mouse at " + state,
               [&] { return landmarks_["mouse"] == state && (mouse_down_ || landmarks_["settled"] == "yes"); });
}

void WindowFixture::move_to(Point point) {
    mouse_ = point;
    use_mouse(fmt::format("mousemove {} {}", point.x, point.y));
}

void WindowFixture::drag(Point from, Point to) {
    mouse_ = from;
    mouse_down_ = true;
    use_mouse(fmt::format("mousemove {} {} mousedown 1", from.x, from.y));
    if (to != from) move_to(to);
    mouse_down_ = false;
    use_mouse("mouseup 1");
}

void WindowFixture::use_keys(const std::string& action, int presses) {
    const std::string total = std::to_string(std::stoi(value_of("keys")) + presses);
    // GLFW takes a key that is pressed again within 20 ms for one that repeats.
    xdotool("sleep 0.025 " + action);
    wait_until(action, [&] { return landmarks_["keys"] == total && landmarks_["settled"] == "yes"; });
}

void WindowFixture::press(const std::string& keys) {
    for (const std::string_view key : split(keys, " ")) use_keys(fmt::format("key --delay 0 {}", key), 1);
}

void WindowFixture::type(const std::string& text) {
    for (std::size_t start = 0; start < text.size();) {
        std::string burst;
        while (start < text.size() && burst.find(text[start]) == std::string::npos) burst += text[start++];
        use_keys("type --delay 0 -- " + shell_quote(burst), static_cast<int>(burst.size()));
    }
}

void WindowFixture::enter(Point field, const std::string& text) {
    click(field);
    type(text);
    press("Return");
}

}  // namespace filterdeck::test
