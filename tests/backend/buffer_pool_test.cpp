#include "core/buffer_pool.hpp"

#include "tests/backend/counting_backend.hpp"
#include "tests/support/backend_test.hpp"

namespace filterdeck::test {
namespace {

class Pools : public BackendTest {};

TEST_P(Pools, ReuseABufferOnlyOnceItsLastOwnerLetsGo) {
    CountingBackend counting(backend());
    BufferPool pool(counting, Memory::device);
    auto first = pool.acquire(1000);
    auto sharer = first;
    const std::uint8_t* address = first.get();
    first.reset();
    const auto second = pool.acquire(1000);
    EXPECT_NE(second.get(), address);
    sharer.reset();
    EXPECT_EQ(pool.acquire(900).get(), address);
    EXPECT_EQ(pool.acquire(1000).get(), address);
    EXPECT_EQ(counting.allocations(), 2);
}

TEST_P(Pools, DoNotPileUpGrowingSizes) {
    CountingBackend counting(backend());
    BufferPool pool(counting, Memory::host);
    for (std::size_t bytes = 100; bytes <= 2000; bytes += 100) pool.acquire(bytes);
    EXPECT_EQ(counting.alive(), 1);
}

TEST_P(Pools, LetABufferOutliveThem) {
    CountingBackend counting(backend());
    auto buffer = BufferPool(counting, Memory::host).acquire(64);
    EXPECT_EQ(counting.alive(), 1);
    buffer.reset();
    EXPECT_EQ(counting.alive(), 0);
}

TEST_P(Pools, GiveEachPlaneAlignedRowsOfItsOwn) {
    BufferPool pool(backend(), Memory::host);
    constexpr Size size{131, 7};
    for (int index = 0; index <= static_cast<int>(PixelFormat::bgra); ++index) {
        const Frame frame = pool.frame(static_cast<PixelFormat>(index), size);
        const std::uint8_t* unused = frame.planes[0].data;
        for (int plane = 0; plane < describe(frame.format).planes; ++plane) {
            const auto [data, pitch] = frame.planes.at(plane);
            const Size extent = plane_extent(frame.format, plane, size);
            EXPECT_TRUE(reinterpret_cast<std::uintptr_t>(data) % 128 == 0 && pitch % 128 == 0) << index;
            EXPECT_TRUE(pitch >= extent.width && data >= unused) << index;
            unused = data + pitch * extent.height;
        }
    }
}

FILTERDECK_ON_BOTH_BACKENDS(Pools);

}  // namespace
}  // namespace filterdeck::test
