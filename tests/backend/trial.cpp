#include "tests/backend/trial.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include "tests/backend/describe.hpp"
#include "tests/support/reference/compare.hpp"

namespace filterdeck::test {
namespace {

template <class... Ops>
bool is_any_of(const Op& op) {
    return (std::holds_alternative<Ops>(op) || ...);
}

bool converts_layouts(const Op& op) {
    return is_any_of<PixelProgram, Blend, Composite, FindScreen, ChromaKey, Difference, Cut, Underlay>(op);
}

Rect wanted_area(const Recipe& recipe, const Scene& scene, Random& random) {
    const Size size = recipe.result_size(scene.size);
    if (!scene.region || is_any_of<Resize, Orient>(recipe.op)) return Rect::of(size);
    const Size part{random.between(1, size.width), random.between(1, size.height)};
    const auto place = [&random](int room) {
        return random.pick({0, room, random.between(0, room), random.between(0, room)});
    };
    return {place(size.width - part.width), place(size.height - part.height), part.width, part.height};
}

GuardedImage::Shape shape_for(const Scene& scene, Size size, bool any_layout, int guard_rows, Random& random) {
    if (scene.placement) return {size, scene.layout, *scene.placement, guard_rows};
    return {size, any_layout ? random_layout(random) : scene.layout, random_placement(random), guard_rows};
}

}  // namespace

Layout random_layout(Random& random) {
    return static_cast<Layout>(random.between(0, 3));
}

Content random_content(Random& random) {
    return random.pick({Content::noise, Content::patches, Content::extremes, Content::sparse});
}

Trial::Trial(Backend& backend, Queue& queue, const Recipe& recipe, const Scene& scene, Random& random)
    : content_(scene.content),
      area_(wanted_area(recipe, scene, random)),
      source_(backend, shape_for(scene, scene.size, false, 0, random), random),
      target_(backend, shape_for(scene, area_.size(), converts_layouts(recipe.op), 2, random), random) {
    paint(source_.host(), scene.content, random.bits());
    source_.upload(queue);
    target_.upload(queue);
    const bool one_color = is_any_of<ChromaKey, Underlay>(recipe.op);
    if (!one_color && !is_any_of<Blend, Composite, Difference, Cut, VariableBlur>(recipe.op)) return;
    second_.emplace(backend, shape_for(scene, one_color ? Size{1, 1} : scene.size, true, 0, random), random);
    paint(second_->host(), one_color && !random.one_in(4) ? Content::noise : random_content(random), random.bits());
    second_->upload(queue);
}

Job Trial::on_device() const {
    return {source_.device(), target_.device(), area_.origin(), second_ ? second_->device() : ImageView{}};
}

Job Trial::on_host() const {
    return {source_.host(), target_.host(), area_.origin(), second_ ? second_->host() : ImageView{}};
}

std::string Trial::find_fault(Queue& queue, const Op& op) {
    target_.download(queue);
    std::string fault = target_.find_damage();
    if (fault.empty()) fault = test::find_fault(op, on_host());
    return fault.empty() ? fault : describe(op) + fault;
}

std::string Trial::describe(const Op& op) const {
    return fmt::format("{} | {} source {} | target {} origin {},{} | {}", describe_op(op), name_of(content_),
                       source_.describe(), target_.describe(), area_.x, area_.y,
                       second_ ? "second " + second_->describe() + " | " : "");
}

void report(const std::string& fault) {
    if (fault.empty()) return;
    constexpr int most = 4;
    ADD_FAILURE() << fault;
    const testing::TestResult& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    // GoogleTest takes this exception for a failure that has been reported.
    if (result.total_part_count() >= most) throw testing::AssertionException(result.GetTestPartResult(0));
}

}  // namespace filterdeck::test
