#include "core/host_memory.hpp"

#include <sys/mman.h>
#include <unistd.h>

#include <cstring>
#include <new>

namespace filterdeck {

std::shared_ptr<std::uint8_t> allocate_pages(std::size_t bytes) {
    constexpr std::size_t slack = 512;
    constexpr std::size_t huge_page = std::size_t{2} << 20;
    const auto page = static_cast<std::size_t>(sysconf(_SC_PAGESIZE));
    const std::size_t length = (bytes + slack + page - 1) / page * page;
    const std::align_val_t alignment{length >= huge_page ? huge_page : page};
    auto* data = static_cast<std::uint8_t*>(::operator new(length, alignment));
    // Huge pages are made and pinned in half the time. It is only advice, so a refusal does no harm.
    if (length >= huge_page) madvise(data, length, MADV_HUGEPAGE);
    std::memset(data, 0, length);
    return {data, [alignment](std::uint8_t* memory) { ::operator delete(memory, alignment); }};
}

}  // namespace filterdeck
