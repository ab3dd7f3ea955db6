#include "ui/grid/mosaic.hpp"

#include <utility>

namespace filterdeck {

void Mosaic::resize(Size size) {
    canvas_ = {};
    canvas_ = pool_.image(size, Layout::rgba);
}

void Mosaic::put(ImageView picture, Rect place) {
    ImageView target = canvas_.view.part(place);
    target.layout = picture.layout;
    const bool shrinks = place.width <= picture.width && place.height <= picture.height;
    (shrinks ? shrinking_ : growing_).push_back({picture, target});
}

void Mosaic::publish(Display& display, bool opaque) {
    const std::vector<Job> shrinking = std::exchange(shrinking_, {});
    const std::vector<Job> growing = std::exchange(growing_, {});
    if (shrinking.empty() && growing.empty()) return;
    if (!queue_) queue_ = backend_.create_queue();
    queue_->run(Resize{Interpolation::area}, shrinking);
    queue_->run(Resize{Interpolation::linear}, growing);
    queue_->finish();
    canvas_.view.layout = opaque ? Layout::rgbx : Layout::rgba;
    texture_.write(display, canvas_);
    texture_.settle();
}

}  // namespace filterdeck
