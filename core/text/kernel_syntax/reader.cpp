#include "core/text/kernel_syntax/reader.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <initializer_list>

#include "core/error.hpp"
#include "core/text/kernel_syntax/table.hpp"
#include "core/text/scan.hpp"

namespace filterdeck::kernel_syntax {
namespace {

constexpr int max_nesting = 16;

/// Kept apart so that `1/9` gives a divisor of exactly 9.
struct Ratio {
    double above = 1;
    double below = 1;
};

/// Whether the word, without a module such as `np.`, is one of `names`.
bool is_named(const Token& token, std::initializer_list<std::string_view> names) {
    const std::string_view name = std::string_view(token.text).substr(token.text.rfind('.') + 1);
    return std::find(names.begin(), names.end(), name) != names.end();
}

/// Reads a product of numbers and one list of weights, which counts as 1.
class Reader {
public:
    explicit Reader(const Statement& statement)
        : rest_(statement.expression), declared_(statement.declared), bracketed_(statement.bracketed) {
        const auto last = std::find_if(rest_.rbegin(), rest_.rend(), [](const Token& token) { return token.is("[{"); });
        after_square_brackets_ = last - rest_.rbegin();
    }

    WrittenKernel read() {
        const Ratio scale = product(0);
        skip(";,\n");
        if (!rest_.empty()) refuse_next();
        WrittenKernel written{table_.finish(declared_, !bracketed_)};
        const double divisor = scale.below / scale.above;
        if (!std::isnormal(divisor)) throw UsageError("the factor for all of the weights is 0 or out of range");
        if (scaled_) written.divisor = divisor;
        return written;
    }

private:
    bool at(std::string_view marks) const { return !rest_.empty() && rest_[0].is(marks); }
    bool at_word(std::initializer_list<std::string_view> names) const {
        return !rest_.empty() && is_named(rest_[0], names);
    }

    const Token& take() {
        if (rest_.empty()) refuse_next();
        const Token& token = rest_[0];
        rest_ = rest_.subspan(1);
        return token;
    }

    bool accept(std::string_view marks) {
        const bool found = at(marks);
        if (found) take();
        return found;
    }

    void expect(std::string_view marks) {
        if (!accept(marks)) refuse_next();
    }

    void skip(std::string_view marks) {
        while (at(marks)) take();
    }

    [[noreturn]] void refuse_next() const {
        if (rest_.empty())
            throw UsageError("the kernel's text ends too soon: a bracket is not closed or a number is missing");
        throw UsageError(fmt::format("line {}: {} is not understood here", rest_[0].line, excerpt(rest_[0].text)));
    }

    // Around the list.

    Ratio product(int nesting) {
        Ratio result = factor(nesting);
        while (true) {
            skip("\n.");  // The dot of MATLAB's ./ and .*
            const bool had_list = has_list_;
            const bool divides = accept("/");
            if (!divides && !accept("*x") && (has_list_ || !at("[{("))) return result;
            const Ratio next = factor(nesting);
            if (divides && has_list_ != had_list) throw UsageError("a number cannot be divided by the weights");
            if (divides && next.above == 0) throw UsageError("the weights are divided by zero");
            result.above *= divides ? next.below : next.above;
            result.below *= divides ? next.above : next.below;
        }
    }

    Ratio factor(int nesting) {
        if (nesting > max_nesting) throw UsageError("the brackets are nested too deeply");
        skip("\n");
        skip_array_type();
        if (!rest_.empty() && (rest_[0].number || at("-"))) {
            scaled_ = true;
            if (!accept("-")) return {*take().number, 1};
            const Ratio negated = factor(nesting + 1);
            return {-negated.above, negated.below};
        }
        if (at_list()) {
            read_list();
            return {};
        }
        Ratio value;
        if (!has_list_ && at_word({"ones"})) {
            read_ones();
        } else {
            if (at_word({"array", "asarray", "matrix", "tensor", "Tensor", "float32", "float64", "single", "double"}))
                take();
            expect("(");
            value = product(nesting + 1);
        }
        close_call();
        if (at_word({"astype"})) {
            take();
            expect("(");
            close_call();
        }
        return value;
    }

    /// As in `new double[3, 3] {` and `float[9](`.
    void skip_array_type() {
        if (at_word({"new"})) take();
        if (!at_word({"float", "double", "int"}) || rest_.size() < 2 || !rest_[1].is("[")) return;
        take();
        while (accept("[")) {
            while (!accept("]")) take();
        }
        skip("\n");
    }

    /// Passes arguments that are only words, such as `dtype=np.float32`.
    void close_call() {
        while (!accept(")")) {
            if (!at(",=\n") && (rest_.empty() || !rest_[0].is_word())) refuse_next();
            take();
        }
    }

    /// `ones((5, 5)` or `ones(5, 5`, up to the further arguments.
    void read_ones() {
        take();
        expect("(");
        const bool tuple = accept("([");
        const auto side = [this] {
            if (rest_.empty() || !rest_[0].number || !parse_size(rest_[0].text)) refuse_next();
            return static_cast<int>(*take().number);
        };
        const int rows = side();
        expect(",");
        declared_ = {side(), rows};
        if (tuple) expect(")]");
        check_size(*declared_);
        for (int cell = 0; cell < declared_->width * rows; ++cell) table_.add(1);
        has_list_ = true;
    }

    // The list.

    bool at_opening() const { return at("[{(") && scalar_group_length(rest_) == 0; }

    /// Round brackets make the list only where no others follow.
    bool at_list() const { return !has_list_ && at_opening() && (!at("(") || rest_.size() <= after_square_brackets_); }

    double cell_number() {
        if (rest_.empty()) refuse_next();
        const Token& token = take();
        if (token.number) return *token.number;
        if (token.is(",;\n]})")) throw UsageError(table_.place() + ": a number is missing");
        throw UsageError(fmt::format("{}: {} is not a {}number", table_.place(), excerpt(token.text),
                                     lowercase(token.text).find("inf") != std::string::npos ? "finite " : ""));
    }

    double cell() {
        const auto term = [this] {
            if (scalar_group_length(rest_) == 0) return cell_number();
            if (!bracketed_ && scalar_group_length(rest_) == 3 && *rest_[1].number > 0) {
                throw UsageError(
                    fmt::format("{}: ({}) may be a spreadsheet's negative; write it with a sign and no brackets",
                                table_.place(), rest_[1].text));
            }
            take();
            const double value = cell();
            take();
            return value;
        };
        double value = term();
        while (at("*/")) {
            const bool divides = take().is("/");
            const double next = term();
            if (divides && next == 0) throw UsageError(table_.place() + ": division by zero");
            value = divides ? value / next : value * next;
        }
        return value;
    }

    /// Rows may each have brackets, with none around them all.
    bool another_row_follows() {
        const TokenSpan before = rest_;
        skip(",;\n");
        if (at_opening()) return true;
        rest_ = before;
        return false;
    }

    void read_list() {
        int depth = 0;
        int cell_depth = 0;
        bool plane_closed = false;
        do {
            if (at_opening()) {
                if (plane_closed) throw UsageError("the list has three dimensions; a kernel has two");
                if (++depth > cell_depth && cell_depth > 0) refuse_next();
                take();
            } else if (accept("]})")) {
                table_.end_row();
                plane_closed = --depth < cell_depth - 1;
            } else if (at(";\n")) {
                // NumPy wraps long rows, which then have brackets of their own.
                if (take().is(";") || cell_depth <= 1) table_.end_row();
            } else if (accept(",")) {
                if (depth >= cell_depth) table_.add_comma();
            } else {
                if (depth < cell_depth) refuse_next();
                cell_depth = depth;
                table_.add(cell());
            }
        } while (depth > 0 || (cell_depth == 1 && another_row_follows()));
        has_list_ = true;
    }

    TokenSpan rest_;
    std::optional<Size> declared_;
    bool bracketed_;
    std::size_t after_square_brackets_;  ///< How many tokens follow the last `[` or `{`.
    Table table_;
    bool has_list_ = false;
    bool scaled_ = false;
};

}  // namespace

WrittenKernel read(const Statement& statement) {
    return Reader(statement).read();
}

}  // namespace filterdeck::kernel_syntax
