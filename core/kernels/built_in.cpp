#include "core/kernels/built_in.hpp"

#include <algorithm>

#include "core/assets.hpp"
#include "core/text/kernel_text.hpp"

namespace filterdeck {
namespace {

struct BuiltIns {
    std::vector<std::string_view> names;
    std::vector<Kernel> kernels;
};

const BuiltIns& built_ins() {
    static const BuiltIns all = [] {
        BuiltIns read;
        for (const Asset& asset : kernel_assets()) {
            read.names.push_back(asset.name);
            read.kernels.push_back(parse_kernel(asset.text).kernel);
        }
        return read;
    }();
    return all;
}

}  // namespace

std::span<const std::string_view> built_in_kernel_names() {
    return built_ins().names;
}

const Kernel* find_built_in_kernel(std::string_view name) {
    const auto& [names, kernels] = built_ins();
    const auto found = std::find(names.begin(), names.end(), name);
    return found == names.end() ? nullptr : &kernels[found - names.begin()];
}

}  // namespace filterdeck
