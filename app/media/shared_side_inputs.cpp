#include "app/media/shared_side_inputs.hpp"

#include <map>

#include "app/media/paths.hpp"

namespace filterdeck {
namespace {

class SideInputsOfOneSource final : public SideInputs {
public:
    SideInputsOfOneSource(std::unique_ptr<SideInputs> own, SideInputs& shared)
        : own_(std::move(own)), shared_(shared) {}

    Frame frame_at(const std::string& input, Time time) override { return provider_of(input).frame_at(input, time); }

    Frame frame_to_fit(const std::string& input, Time time, Size size, Fit fit) override {
        return provider_of(input).frame_to_fit(input, time, size, fit);
    }

    std::shared_ptr<FaceFinder> face_finder() override { return own_->face_finder(); }

    std::shared_ptr<const Faces> faces_in(const Frame& frame) override {
        const std::shared_ptr<const Faces> faces = own_->faces_in(frame);
        return faces ? faces : shared_.faces_in(frame);
    }

private:
    SideInputs& provider_of(const std::string& input) {
        SideInputs*& provider = providers_[input];
        if (provider == nullptr) {
            const InputKind kind = kind_of(input);
            const bool opens_once =
                kind == InputKind::camera || kind == InputKind::url || kind == InputKind::standard_input;
            provider = opens_once ? &shared_ : own_.get();
        }
        return *provider;
    }

    std::unique_ptr<SideInputs> own_;
    SideInputs& shared_;
    std::map<std::string, SideInputs*> providers_;
};

}  // namespace

std::unique_ptr<SideInputs> side_inputs_of_one_source(std::unique_ptr<SideInputs> own, SideInputs& shared) {
    return std::make_unique<SideInputsOfOneSource>(std::move(own), shared);
}

}  // namespace filterdeck
