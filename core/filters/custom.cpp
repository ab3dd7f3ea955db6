#include "core/custom/code.hpp"
#include "core/filters/required.hpp"
#include "core/overloaded.hpp"
#include "core/plan/lowering.hpp"

namespace filterdeck::filters {
namespace {

void lower_custom(const Filter& filter, Lowering& lowering) {
    check_required(filter);
    Custom op{filter.get<CodeFile>("file").code};
    op.code->check();
    const Signature& signature = op.code->signature;
    if (signature.takes_time) op.seconds = std::chrono::duration<float>(lowering.time()).count();
    for (const Declaration& declaration : signature.declarations) {
        const auto add = [&op](auto... values) { (op.values.push_back(static_cast<float>(values)), ...); };
        std::visit(Overloaded{[&](Rgba it) { add(it.color.r / 255, it.color.g / 255, it.color.b / 255); },
                              [&](bool flag) { add(flag); }, [&](int whole) { add(whole); },
                              [&](double number) { add(number); }, [](const auto&) {}},
                   filter[declaration.name]);
    }
    if (signature.writes_alpha) lowering.add_alpha();
    lowering.apply(std::move(op));
}

}  // namespace

FilterType custom() {
    return {
        .name = "custom",
        .summary = "Runs a CUDA function that you write, with the parameters that it declares.",
        .parameters =
            {
                {.name = "file",
                 .type = ParameterType::code,
                 .help = "The function. Unset is an error.",
                 .required = true},
            },
        .lower = lower_custom,
    };
}

}  // namespace filterdeck::filters
