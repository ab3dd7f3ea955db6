// Queue::unpack and pack for every pixel format. Each test is named Formats.TEST/BACKEND_FORMAT.
#include <fmt/core.h>

#include <tuple>

#include "tests/backend/describe.hpp"
#include "tests/backend/trial.hpp"
#include "tests/support/backend_test.hpp"
#include "tests/support/reference/compare.hpp"

namespace filterdeck::test {
namespace {

/// A frame whose planes are each a GuardedImage.
class GuardedFrame {
public:
    GuardedFrame(Backend& backend, Frame shape, Placement placement, int guard_rows, Random& random)
        : shape_(std::move(shape)) {
        const FormatInfo& info = filterdeck::describe(shape_.format);
        for (int plane = 0; plane < info.planes; ++plane) {
            const Size extent = plane_extent(shape_.format, plane, shape_.size);
            planes_.emplace_back(
                backend, GuardedImage::Shape{extent, Layout::gray, placement, guard_rows, info.bits > 8 ? 2 : 1},
                random);
        }
    }

    Frame host() const { return with_planes(&GuardedImage::host, Memory::host); }
    Frame device() const { return with_planes(&GuardedImage::device, Memory::device); }
    std::vector<GuardedImage>& planes() { return planes_; }

    std::string describe() const {
        std::string text = describe_frame(shape_);
        for (const GuardedImage& plane : planes_) text += ", plane " + plane.describe();
        return text;
    }

private:
    Frame with_planes(ImageView (GuardedImage::*view)() const, Memory memory) const {
        Frame frame = shape_;
        frame.memory = memory;
        for (std::size_t plane = 0; plane < planes_.size(); ++plane) {
            frame.planes.at(plane) = {(planes_[plane].*view)().data, (planes_[plane].*view)().pitch};
        }
        return frame;
    }

    Frame shape_;
    std::vector<GuardedImage> planes_;
};

/// Any codes at all, those outside the legal range included.
void paint_samples(ImageView plane, const FormatInfo& info, Random& random) {
    paint(plane, Content::noise, random.bits());
    const int used_bits = ((1 << info.bits) - 1) << info.sample_shift;
    for (int y = 0; info.bits > 8 && y < plane.height; ++y) {
        for (int x = 0; x < plane.width; ++x) plane.row(y)[x] &= used_bits >> 8 * (x % 2);
    }
}

class Formats : public BackendFixture, public testing::WithParamInterface<std::tuple<std::string, int>> {
protected:
    void SetUp() override { use_backend(std::get<0>(GetParam())); }

    static PixelFormat format() { return static_cast<PixelFormat>(std::get<1>(GetParam())); }

    ColorTags random_tags() { return {static_cast<YuvMatrix>(random_.between(0, 2)), random_.one_in(2)}; }

    /// Calls check(size, placement of the frame, placement of the picture).
    template <class Check>
    void for_each_shape(const Check& check) {
        for (const Size size : {Size{700, 150}, {1283, 61}}) check(size, Placement::aligned, Placement::aligned);
        for (const Size size : {Size{1, 1}, {2, 2}, {1, 6}, {7, 1}, {513, 34}, {1024, 33}, {4097, 2}}) {
            check(size, random_placement(random_), random_placement(random_));
        }
        for (int width = 3; width <= 35; ++width) {
            check(Size{width, random_.between(1, 9)}, random_placement(random_), random_placement(random_));
        }
    }

    GuardedFrame random_frame(Size size, ColorTags tags, Placement placement) {
        GuardedFrame frame(backend(), {.format = format(), .size = size, .color = tags}, placement, 0, random_);
        for (const GuardedImage& plane : frame.planes()) {
            paint_samples(plane.host(), describe(format()), random_);
            plane.upload(queue());
        }
        return frame;
    }

    GuardedImage unpacked(const GuardedFrame& frame, const PixelProgram& program, Placement placement) {
        const Layout layout = describe(format()).has_alpha ? Layout::rgba : Layout::rgbx;
        GuardedImage picture(backend(), {frame.host().size, layout, placement, 2}, random_);
        picture.upload(queue());
        queue().unpack(frame.device(), program, picture.device());
        picture.download(queue());
        return picture;
    }

    void check_unpack(Size size, ColorTags tags, Placement from, Placement to) {
        const GuardedFrame frame = random_frame(size, tags, from);
        const GuardedImage picture = unpacked(frame, {}, to);
        const std::string fault = picture.find_damage() + find_unpack_fault(frame.host(), picture.host());
        report(fault.empty() ? fault
                             : fmt::format("unpack {} | target {} | {}", frame.describe(), picture.describe(), fault));
    }

    void check_pack(Size size, Layout layout, Placement to, Placement from) {
        GuardedImage picture(backend(), {size, layout, from}, random_);
        paint(picture.host(), random_content(random_), random_.bits());
        picture.upload(queue());
        const int multiple = random_.pick({1, 1, 2, 2, 8});
        const Size padded{round_up(size.width, multiple), round_up(size.height, multiple)};
        GuardedFrame frame(backend(), {.format = format(), .size = padded, .color = random_tags()}, to, 2, random_);
        for (const GuardedImage& plane : frame.planes()) plane.upload(queue());
        queue().pack(picture.device(), frame.device());
        std::string fault;
        for (GuardedImage& plane : frame.planes()) {
            plane.download(queue());
            fault += plane.find_damage();
        }
        fault += find_pack_fault(picture.host(), frame.host());
        report(fault.empty() ? fault
                             : fmt::format("pack {} | into {} | {}", picture.describe(), frame.describe(), fault));
    }

    Random& random() { return random_; }

private:
    Random random_{static_cast<std::uint64_t>(std::get<1>(GetParam()) + 1000 * GTEST_FLAG_GET(random_seed))};
};

TEST_P(Formats, Unpack) {
    for_each_shape([this](Size size, Placement from, Placement to) { check_unpack(size, random_tags(), from, to); });
}

TEST_P(Formats, UnpackHdr) {
    for (const Transfer transfer : {Transfer::pq, Transfer::hlg}) {
        check_unpack({520, 40}, {YuvMatrix::bt2020, false, transfer}, Placement::aligned, Placement::aligned);
        check_unpack({37, 11}, {YuvMatrix::bt2020, true, transfer}, Placement::askew, Placement::askew);
    }
}

TEST_P(Formats, FoldingAProgramIntoUnpackChangesNoPixel) {
    for (const int steps : {1, 1, 2, 5, 16, 17, 40}) {
        PixelProgram program;
        for (int step = 0; step < steps; ++step) program.steps.push_back(random_step(random()));
        const Placement placement = steps == 2 || steps == 40 ? Placement::askew : Placement::aligned;
        const GuardedFrame frame = random_frame({531, 21}, random_tags(), placement);
        const GuardedImage plain = unpacked(frame, {}, placement);
        const Image apart = upload(HostImage(plain.host().size(), plain.host().layout));
        const Job job{plain.device(), apart.view};
        queue().run(program, {&job, 1});
        const std::string fault =
            find_difference(unpacked(frame, program, placement).host(), download(apart.view).view());
        report(fault.empty() ? fault
                             : fmt::format("unpack {} | {} | {}", frame.describe(), describe_op(program), fault));
    }
}

TEST_P(Formats, Pack) {
    for_each_shape([this](Size size, Placement to, Placement from) {
        for (const Layout layout : {Layout::rgbx, Layout::rgba}) check_pack(size, layout, to, from);
    });
}

INSTANTIATE_TEST_SUITE_P(, Formats,
                         testing::Combine(testing::Values("cpu", "cuda"),
                                          testing::Range(0, static_cast<int>(PixelFormat::bgra) + 1)),
                         [](const auto& test) {
                             return fmt::format("{}_{}", std::get<0>(test.param),
                                                name_of(static_cast<PixelFormat>(std::get<1>(test.param))));
                         });

}  // namespace
}  // namespace filterdeck::test
