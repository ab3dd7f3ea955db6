#pragma once

#include <cstdint>
#include <memory>

#include "core/host_memory.hpp"

namespace filterdeck::cpu {

/// Padded working memory that only grows. Each use declares its own as thread_local, since tiles run on any thread.
template <class Value>
class Scratch {
public:
    /// The values are left over from earlier work.
    Value* reserve(std::size_t count) {
        if (count > capacity_) {
            memory_ = allocate_pages(count * sizeof(Value));
            capacity_ = count;
        }
        return reinterpret_cast<Value*>(memory_.get());
    }

private:
    std::shared_ptr<std::uint8_t> memory_;
    std::size_t capacity_ = 0;
};

}  // namespace filterdeck::cpu
