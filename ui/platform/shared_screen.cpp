#include "ui/platform/shared_screen.hpp"

#include <epoxy/gl.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <unistd.h>
#include <xcb/shm.h>

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <span>
#include <string_view>
#include <vector>

#include "core/error.hpp"

// From glfw3native.h, which would bring Xlib's macros with it. Under Wayland it gives 0, or is missing.
// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" [[gnu::weak]] unsigned long glfwGetX11Window(GLFWwindow* window);

namespace filterdeck {
namespace {

// The server draws one band while the next is copied.
constexpr int band_pixels = 1 << 16;

template <class Reply>
auto owned(Reply* reply) {
    return std::unique_ptr<Reply, void (*)(void*)>(reply, std::free);
}

bool has_extension(xcb_connection_t* server, std::string_view name) {
    const auto asked = xcb_query_extension(server, name.size(), name.data());
    const auto reply = owned(xcb_query_extension_reply(server, asked, nullptr));
    return reply && reply->present != 0;
}

/// Version 1.2 passes memory as a file descriptor, which only a local socket can carry.
bool shares_memory(xcb_connection_t* server) {
    int domain = 0;
    socklen_t length = sizeof domain;
    if (getsockopt(xcb_get_file_descriptor(server), SOL_SOCKET, SO_DOMAIN, &domain, &length) != 0) return false;
    if (domain != AF_UNIX || !has_extension(server, "MIT-SHM")) return false;
    const auto version = owned(xcb_shm_query_version_reply(server, xcb_shm_query_version(server), nullptr));
    return version && std::pair<int, int>(version->major_version, version->minor_version) >= std::pair(1, 2);
}

/// The window's depth, if its pixels are the bytes blue, green, red and one more; else 0.
std::uint8_t depth_if_bgra(xcb_connection_t* server, xcb_window_t window) {
    const auto about =
        owned(xcb_get_window_attributes_reply(server, xcb_get_window_attributes(server, window), nullptr));
    if (!about) return 0;
    for (auto screen = xcb_setup_roots_iterator(xcb_get_setup(server)); screen.rem > 0; xcb_screen_next(&screen)) {
        for (auto depth = xcb_screen_allowed_depths_iterator(screen.data); depth.rem > 0; xcb_depth_next(&depth)) {
            for (const auto& visual : std::span(xcb_depth_visuals(depth.data), depth.data->visuals_len)) {
                if (visual.visual_id == about->visual && visual.red_mask == 0xff0000) return depth.data->depth;
            }
        }
    }
    return 0;
}

void await(xcb_connection_t* server, xcb_void_cookie_t request) {
    if (owned(xcb_request_check(server, request)) || xcb_connection_has_error(server) != 0) {
        throw Error("the X server refuses the window's picture");
    }
}

}  // namespace

std::unique_ptr<SharedScreen> SharedScreen::open(GLFWwindow* glfw_window) {
    const auto window = static_cast<xcb_window_t>(glfwGetX11Window ? glfwGetX11Window(glfw_window) : 0);
    if (window == 0) return nullptr;
    Connection connection(xcb_connect(nullptr, nullptr), xcb_disconnect);
    xcb_connection_t* server = connection.get();
    if (xcb_connection_has_error(server) != 0 || !shares_memory(server)) return nullptr;
    if (has_extension(server, "NV-GLX") || has_extension(server, "DRI3")) return nullptr;
    const std::uint8_t depth = depth_if_bgra(server, window);
    if (depth == 0) return nullptr;
    return std::unique_ptr<SharedScreen>(new SharedScreen(std::move(connection), window, depth));
}

SharedScreen::SharedScreen(Connection connection, std::uint32_t window, std::uint8_t depth)
    : connection_(std::move(connection)),
      window_(window),
      depth_(depth),
      context_(xcb_generate_id(connection_.get())),
      segment_(xcb_generate_id(connection_.get())),
      read_back_(make_buffer()) {
    await(connection_.get(), xcb_create_gc_checked(connection_.get(), context_, window_, 0, nullptr));
}

void SharedScreen::resize(Size size) {
    xcb_connection_t* server = connection_.get();
    if (std::exchange(pixels_, nullptr)) await(server, xcb_shm_detach_checked(server, segment_));
    size_ = {};

    const std::size_t bytes = std::size_t{4} * size.width * size.height;
    const auto asked = xcb_shm_create_segment(server, segment_, bytes, 0);
    const auto made = owned(xcb_shm_create_segment_reply(server, asked, nullptr));
    if (!made) throw Error("the X server has no memory for the window's picture");
    const int file = *xcb_shm_create_segment_reply_fds(server, made.get());
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_POPULATE, file, 0);
    close(file);
    if (memory == MAP_FAILED) throw std::bad_alloc();
    pixels_ = {static_cast<std::uint8_t*>(memory), [bytes](void* mapped) { munmap(mapped, bytes); }};

    glBufferData(GL_PIXEL_PACK_BUFFER, static_cast<GLsizeiptr>(bytes), nullptr, GL_STREAM_READ);
    size_ = size;
}

void SharedScreen::show(Size size, Rect area) {
    if (area.empty()) return;
    xcb_connection_t* server = connection_.get();
    glBindBuffer(GL_PIXEL_PACK_BUFFER, read_back_.name());
    if (size != size_) resize(size);
    glReadPixels(area.x, size.height - area.y - area.height, area.width, area.height, GL_BGRA, GL_UNSIGNED_BYTE,
                 nullptr);
    const std::ptrdiff_t pitch = std::ptrdiff_t{4} * area.width;
    const auto* bottom_up = static_cast<const std::uint8_t*>(
        glMapBufferRange(GL_PIXEL_PACK_BUFFER, 0, pitch * area.height, GL_MAP_READ_BIT));
    check_gl("read the window's picture");

    const int band = std::max(1, band_pixels / area.width);
    std::vector<xcb_void_cookie_t> requests;
    for (int top = 0; top < area.height; top += band) {
        const int rows = std::min(band, area.height - top);
        for (int y = top; y < top + rows; ++y) {
            std::memcpy(pixels_.get() + y * pitch, bottom_up + (area.height - 1 - y) * pitch, pitch);
        }
        requests.push_back(xcb_shm_put_image_checked(
            server, window_, context_, area.width, rows, 0, 0, area.width, rows, static_cast<std::int16_t>(area.x),
            static_cast<std::int16_t>(area.y + top), depth_, XCB_IMAGE_FORMAT_Z_PIXMAP, 0, segment_, top * pitch));
        xcb_flush(server);
    }
    glUnmapBuffer(GL_PIXEL_PACK_BUFFER);
    glBindBuffer(GL_PIXEL_PACK_BUFFER, 0);
    // The last first, since its answer brings the others'.
    for (auto request = requests.rbegin(); request != requests.rend(); ++request) await(server, *request);
}

}  // namespace filterdeck
