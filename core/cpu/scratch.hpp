#pragma once

#include <cstdint>
#include <cstring>
#include <memory>
#include <new>

namespace filterdeck::cpu {

/// Aligned for any vector unit, with room past the end for loops that finish a whole vector, as FFmpeg's do.
inline std::shared_ptr<std::uint8_t> allocate_padded(std::size_t bytes) {
    static constexpr std::align_val_t alignment{128};
    constexpr std::size_t slack = 512;
    auto* data = static_cast<std::uint8_t*>(::operator new(bytes + slack, alignment));
    std::memset(data, 0, bytes + slack);
    return {data, [](std::uint8_t* memory) { ::operator delete(memory, alignment); }};
}

/// Padded working memory that only grows. Each use declares its own as thread_local, since tiles run on any thread.
template <class Value>
class Scratch {
public:
    /// The values are left over from earlier work.
    Value* reserve(std::size_t count) {
        if (count > capacity_) {
            memory_ = allocate_padded(count * sizeof(Value));
            capacity_ = count;
        }
        return reinterpret_cast<Value*>(memory_.get());
    }

private:
    std::shared_ptr<std::uint8_t> memory_;
    std::size_t capacity_ = 0;
};

}  // namespace filterdeck::cpu
