#pragma once

#include "ui/kernel/kernel_facts.hpp"
#include "ui/kernel/kernel_grid.hpp"
#include "ui/kernel/kernel_source.hpp"

namespace filterdeck {

/// Everything for editing the weights of one `convolve` filter.
class KernelEditor {
public:
    void draw(Session& session, Card& card);

private:
    void tool_row(Session& session, Kernel& kernel);
    void symmetry_menu(const Kernel& kernel);
    void text_box(Filter& convolve);

    KernelSource source_;
    KernelGrid grid_;
    KernelFacts facts_;

    bool as_text_ = false;
    std::string text_;
    std::string text_error_;
    std::optional<Kernel> text_kernel_;  ///< The last good kernel that `text_` gave or was made from.
};

}  // namespace filterdeck
