#pragma once

#include <string_view>
#include <utility>

namespace filterdeck {

/// Owns the name of a GL object. It lives and dies on the GL thread.
class GlObject {
public:
    using Deleter = void (*)(unsigned name);

    GlObject() = default;
    GlObject(unsigned name, Deleter deleter) : name_(name), deleter_(deleter) {}
    GlObject(GlObject&& other) noexcept : name_(std::exchange(other.name_, 0)), deleter_(other.deleter_) {}
    GlObject& operator=(GlObject&& other) noexcept {
        std::swap(name_, other.name_);
        std::swap(deleter_, other.deleter_);
        return *this;
    }
    ~GlObject() {
        if (name_ != 0) deleter_(name_);
    }

    unsigned name() const { return name_; }

private:
    unsigned name_ = 0;
    Deleter deleter_ = nullptr;
};

GlObject make_texture();
GlObject make_buffer();
GlObject make_vertex_array();

/// Throws an Error with the compiler's message.
GlObject make_program(std::string_view vertex_source, std::string_view fragment_source);

/// Throws an Error that names `action` if any GL call has failed since the last check.
void check_gl(std::string_view action);

}  // namespace filterdeck
