#include "ui/kernel/kernel_source.hpp"

#include "core/filters/convolve.hpp"
#include "core/kernels/built_in.hpp"
#include "core/kernels/generators.hpp"
#include "ui/chain/parameter_editor.hpp"
#include "ui/widgets/containers.hpp"

namespace filterdeck {

struct Generator {
    std::string name;
    std::vector<Parameter> parameters;
    Kernel (*make)(double first, double last);
};

namespace {

const std::vector<Generator>& generators() {
    static const std::vector<Generator> all{
        {"Gaussian",
         {number_parameter("sigma", 1.5, {0.3, 10}, "The bell's width in pixels.")},
         [](double sigma, double) { return gaussian_kernel(sigma); }},
        {"Difference of Gaussians",
         {number_parameter("sigma", 1, {0.3, 10}, "The width of the bell that is added."),
          number_parameter("wider", 1.6, {0.3, 10}, "The width of the bell that is taken away.")},
         difference_of_gaussians_kernel},
        {"Disc",
         {number_parameter("radius", 4, {0.7, 31}, "In pixels.")},
         [](double radius, double) { return disc_kernel(radius); }},
        {"Motion",
         {number_parameter("length", 15, {1, 61}, "In pixels."),
          number_parameter("angle", 30, {-180, 180}, "Degrees anticlockwise.")},
         motion_kernel},
    };
    return all;
}

std::string name_of(const Kernel& kernel) {
    for (const std::string_view name : built_in_kernel_names()) {
        if (*find_built_in_kernel(name) == kernel) return std::string(name);
    }
    return "custom";
}

}  // namespace

void KernelSource::draw_list(Filter& convolve, float width) {
    if (convolve.get<Kernel>("kernel") != generated_) generator_ = nullptr;
    const std::string current = generator_ != nullptr ? generator_->name : name_of(convolve.get<Kernel>("kernel"));
    const bool clicked = drop_down("source", current, width);
    tooltip("Start from a generator or a built-in kernel");
    menu("source", clicked, [&] {
        for (const Generator& generator : generators()) {
            if (!menu_item(generator.name + "…", {}, &generator == generator_)) continue;
            generator_ = &generator;
            values_.clear();
            for (const Parameter& parameter : generator.parameters) values_.push_back(parameter.default_value);
            generate(convolve);
        }
        ImGui::Separator();
        for (const std::string_view name : built_in_kernel_names()) {
            if (menu_item(name, {}, name == current)) set_kernel(convolve, {*find_built_in_kernel(name)});
        }
    });
}

void KernelSource::draw_sliders(Session& session, Card& card) {
    if (generator_ == nullptr) return;
    for (std::size_t index = 0; index < values_.size(); ++index) {
        if (edit_parameter(session, generator_->parameters[index], values_[index], card.id)) generate(card.filter);
    }
}

void KernelSource::generate(Filter& convolve) {
    generated_ = generator_->make(std::get<double>(values_.front()), std::get<double>(values_.back()));
    set_kernel(convolve, {generated_});
}

}  // namespace filterdeck
