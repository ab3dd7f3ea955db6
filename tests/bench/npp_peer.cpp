#include <npp.h>

#include <algorithm>

#include "core/buffer_pool.hpp"
#include "core/pixel/yuv.hpp"
#include "gpu/cuda_queue.hpp"
#include "tests/bench/peer.hpp"

namespace filterdeck::bench {
namespace {

using Forms = std::vector<Form>;

/// NPP's C1, C3, C4 and AC4 forms of a function.
#define FILTERDECK_NPP_FORMS(name)                                                                          \
    std::array {                                                                                            \
        nppi##name##_8u_C1R_Ctx, nppi##name##_8u_C3R_Ctx, nppi##name##_8u_C4R_Ctx, nppi##name##_8u_AC4R_Ctx \
    }

void check(NppStatus status) {
    if (status < NPP_SUCCESS) throw Error("NPP failed with status " + std::to_string(status));
}

NppiSize size_of(const ImageView& view) {
    return {view.width, view.height};
}

NppiRect rect_of(const ImageView& view) {
    return {0, 0, view.width, view.height};
}

class NppPeer final : public Peer {
public:
    NppPeer(Backend& backend, Queue& queue) : queue_(queue), pool_(backend, Memory::device) {
        cudaDeviceProp device{};
        gpu::check(cudaGetDevice(&context_.nCudaDeviceId), "find the GPU");
        gpu::check(cudaGetDeviceProperties(&device, context_.nCudaDeviceId), "describe the GPU");
        context_.hStream = dynamic_cast<gpu::CudaQueue&>(queue).stream();
        context_.nMultiProcessorCount = device.multiProcessorCount;
        context_.nMaxThreadsPerMultiProcessor = device.maxThreadsPerMultiProcessor;
        context_.nMaxThreadsPerBlock = device.maxThreadsPerBlock;
        context_.nSharedMemPerBlock = device.sharedMemPerBlock;
        context_.nCudaDevAttrComputeCapabilityMajor = device.major;
        context_.nCudaDevAttrComputeCapabilityMinor = device.minor;
        context_.nStreamFlags = cudaStreamNonBlocking;
    }

    std::string_view name() const override { return "npp"; }

    Forms forms(const Op& op, Layout layout) override {
        layout_ = layout;
        return std::visit([this](const auto& chosen) { return forms_of(chosen); }, op);
    }

    std::function<void(const Frame&, const Frame&)> nv12_chain(const std::vector<Op>& ops, Size in, Size out) override {
        std::vector<Form> steps;
        std::vector<Image> images{pool_.image(in, Layout::rgb)};
        for (const Op& op : ops) {
            steps.push_back(forms(op, Layout::rgb).front());
            images.push_back(pool_.image(&op == &ops.back() ? out : in, Layout::rgb));
        }
        const ColorMatrix to_yuv = encoding_matrix(PixelFormat::nv12, {});
        return [=, this](const Frame& from, const Frame& to) {
            const ImageView& first = images.front().view;
            const ImageView& last = images.back().view;
            const Npp8u* sources[] = {from.planes[0].data, from.planes[1].data};
            check(nppiNV12ToRGB_709CSC_8u_P2C3R_Ctx(sources, from.planes[0].pitch, first.data, first.pitch,
                                                    size_of(first), context_));
            for (std::size_t step = 0; step < steps.size(); ++step)
                steps[step].run({images[step].view, images[step + 1].view});
            Npp8u* targets[] = {to.planes[0].data, to.planes[1].data};
            int pitches[] = {to.planes[0].pitch, to.planes[1].pitch};
            check(nppiRGBToNV12_8u_ColorTwist32f_C3P2R_Ctx(last.data, last.pitch, targets, pitches, size_of(last),
                                                           to_yuv.rows, context_));
        };
    }

private:
    /// Wraps those of a function's C1, C3, C4 and AC4 forms that exist and suit the layout.
    template <class Function, std::size_t count, class Call>
    Forms each(const std::array<Function, count>& functions, Call call) {
        constexpr Layout layouts[] = {Layout::gray, Layout::rgb, Layout::rgba, Layout::rgbx};
        Forms found;
        for (std::size_t index = 0; index < count; ++index) {
            const bool suits = layouts[index] == layout_ || (layout_ == Layout::rgbx && index > 0);
            if (!suits || functions[index] == nullptr) continue;
            found.push_back({index < 2 ? layouts[index] : layout_,
                             [call, function = functions[index]](const Job& job) { check(call(function, job)); }});
        }
        return found;
    }

    /// The arguments with which all of NPP's filters with a border start and end.
    template <class Function, class... Arguments>
    NppStatus bordered(Function function, const Job& job, Arguments... arguments) {
        // A region is given as an image of its own, which spares NPP its halo.
        const ImageView source = job.source.part({job.origin.x, job.origin.y, job.target.width, job.target.height});
        return function(source.data, source.pitch, size_of(source), {0, 0}, job.target.data, job.target.pitch,
                        size_of(job.target), arguments..., context_);
    }

    template <class Function, class... Arguments>
    NppStatus plain(Function function, const Job& job, Arguments... arguments) {
        return function(job.source.data, job.source.pitch, job.target.data, job.target.pitch, size_of(job.source),
                        arguments..., context_);
    }

    template <class Item>
    std::shared_ptr<Item> upload(std::vector<Item> items) {
        const int bytes = static_cast<int>(items.size() * sizeof(Item));
        const auto memory = pool_.acquire(bytes);
        queue_.copy({reinterpret_cast<std::uint8_t*>(items.data()), bytes}, {memory.get(), bytes}, {bytes, 1});
        queue_.finish();
        return {memory, reinterpret_cast<Item*>(memory.get())};
    }

    template <class Other>
    Forms forms_of(const Other& /*op*/) {
        return {};
    }

    Forms forms_of(const PixelProgram& op) {
        if (const auto* recolor = std::get_if<Recolor>(&op.steps.front()); recolor && recolor->exponent == 1) {
            return each(FILTERDECK_NPP_FORMS(ColorTwist32f),
                        [this, matrix = recolor->matrix](auto function, const Job& job) {
                            return plain(function, job, matrix.rows);
                        });
        }
        if (const auto* look_up = std::get_if<LookUp>(&op.steps.front())) return forms_of(*look_up->table);
        if (!std::holds_alternative<Swizzle>(op.steps.front())) return {};
        const auto& from = std::get<Swizzle>(op.steps.front()).from;
        const std::array order{from[0], from[1], from[2], 3};
        const std::array<decltype(&nppiSwapChannels_8u_C3R_Ctx), 4> functions{
            nullptr, nppiSwapChannels_8u_C3R_Ctx, nppiSwapChannels_8u_C4R_Ctx, nppiSwapChannels_8u_AC4R_Ctx};
        return each(functions, [=, this](auto function, const Job& job) { return plain(function, job, order.data()); });
    }

    /// NPP's table holds bytes, so it is coarser than ours.
    Forms forms_of(const Lut& lut) {
        const int side = lut.shape.side;
        std::vector<Npp32u> entries;
        for (const LutEntry& entry : lut.entries) {
            const Rgb color = quantize(entry.color);
            entries.push_back(static_cast<Npp32u>(color.r + 256 * (color.g + 256 * color.b)));
        }
        std::vector<Npp8u> levels(side);
        for (int level = 0; level < side; ++level) levels[level] = level * 255 / (side - 1);
        const std::array<decltype(&nppiLUT_Trilinear_8u_C4R_Ctx), 4> functions{
            nullptr, nullptr, nppiLUT_Trilinear_8u_C4R_Ctx, nppiLUT_Trilinear_8u_AC4R_Ctx};
        return each(functions, [=, this, cube = upload(entries)](auto function, const Job& job) {
            auto* const axis = const_cast<Npp8u*>(levels.data());
            Npp8u* axes[] = {axis, axis, axis};
            int sides[] = {side, side, side};
            return plain(function, job, cube.get(), axes, sides);
        });
    }

    Forms forms_of(const Composite& /*op*/) {
        if (bytes_per_pixel(layout_) != 4) return {};
        return {{layout_, [this](const Job& job) {
                     check(nppiAlphaComp_8u_AC4R_Ctx(job.source.data, job.source.pitch, job.second.data,
                                                     job.second.pitch, job.target.data, job.target.pitch,
                                                     size_of(job.target), NPPI_OP_ALPHA_OVER, context_));
                 }}};
    }

    Forms forms_of(const WindowMean& op) {
        const NppiSize mask{op.window.width, op.window.height};
        const NppiPoint anchor{mask.width / 2, mask.height / 2};
        const std::array advanced{nppiFilterBoxBorderAdvanced_8u_C1R_Ctx, nppiFilterBoxBorderAdvanced_8u_C3R_Ctx,
                                  nppiFilterBoxBorderAdvanced_8u_C4R_Ctx};
        Forms found = each(advanced, [=, this](auto function, const Job& job) {
            int bytes = 0;
            check(nppiFilterBoxBorderAdvancedGetDeviceBufferSize(size_of(job.source),
                                                                 bytes_per_pixel(job.source.layout), &bytes));
            return bordered(function, job, mask, anchor, NPP_BORDER_REPLICATE, pool_.acquire(bytes).get());
        });
        // The plain form's cost grows with the window's area: past this width it is the slower by far.
        constexpr int widest_plain = 63;
        if (mask.width > widest_plain) return found;
        for (Form& form : each(FILTERDECK_NPP_FORMS(FilterBoxBorder), [=, this](auto function, const Job& job) {
                 return bordered(function, job, mask, anchor, NPP_BORDER_REPLICATE);
             })) {
            found.push_back(std::move(form));
        }
        return found;
    }

    Forms forms_of(const Convolve& op) {
        const NppiSize mask{op.kernel.width, op.kernel.height};
        return each(FILTERDECK_NPP_FORMS(FilterBorder32f),
                    [=, this, weights = upload(op.kernel.weights)](auto function, const Job& job) {
                        return bordered(function, job, weights.get(), mask, NppiPoint{mask.width / 2, mask.height / 2},
                                        NPP_BORDER_REPLICATE);
                    });
    }

    /// A row pass and a column pass, which beats NPP's own Gaussian. For an unsharp mask it leaves out the last sum.
    Forms forms_of(const Separable& op) {
        const auto pass = [this](const auto& functions, const std::vector<float>& taps) {
            return each(functions, [this, weights = upload(taps), count = static_cast<int>(taps.size())](
                                       auto function, const Job& job) {
                return this->bordered(function, job, weights.get(), count, count / 2, NPP_BORDER_REPLICATE);
            });
        };
        Forms found = pass(FILTERDECK_NPP_FORMS(FilterRowBorder32f), op.row);
        const Forms columns = pass(FILTERDECK_NPP_FORMS(FilterColumnBorder32f), op.column);
        for (std::size_t index = 0; index < found.size(); ++index) {
            found[index].run = [this, across = found[index].run, down = columns[index].run](const Job& job) {
                const Image between = pool_.image(job.target.size(), job.target.layout);
                across({job.source, between.view, job.origin});
                down({between.view, job.target});
            };
        }
        return found;
    }

    /// One of the two Sobel passes, without the magnitude.
    Forms forms_of(const Gradient& /*op*/) {
        return each(FILTERDECK_NPP_FORMS(FilterSobelHorizBorder),
                    [this](auto function, const Job& job) { return bordered(function, job, NPP_BORDER_REPLICATE); });
    }

    /// The form without a border, which is the faster one, on the inside of the frame.
    Forms forms_of(const Median& op) {
        const int radius = op.radius;
        const NppiSize mask{2 * radius + 1, 2 * radius + 1};
        return each(FILTERDECK_NPP_FORMS(FilterMedian), [=, this](auto function, const Job& job) {
            const Rect inside{radius, radius, job.source.width - 2 * radius, job.source.height - 2 * radius};
            const ImageView source = job.source.part(inside);
            Npp32u bytes = 0;
            check(nppiFilterMedianGetBufferSize_8u_C4R_Ctx(size_of(source), mask, &bytes, context_));
            return plain(function, {source, job.target}, mask, NppiPoint{radius, radius},
                         pool_.acquire(bytes + 1).get());
        });
    }

    Forms forms_of(const Extreme& op) {
        if (op.radius == 1) {
            return each(FILTERDECK_NPP_FORMS(Dilate3x3Border), [this](auto function, const Job& job) {
                return bordered(function, job, NPP_BORDER_REPLICATE);
            });
        }
        return each(FILTERDECK_NPP_FORMS(FilterMaxBorder), [this, radius = op.radius](auto function, const Job& job) {
            return bordered(function, job, NppiSize{2 * radius + 1, 2 * radius + 1}, NppiPoint{radius, radius},
                            NPP_BORDER_REPLICATE);
        });
    }

    Forms forms_of(const Bilateral& op) {
        const std::array functions{nppiFilterBilateralGaussBorder_8u_C1R_Ctx,
                                   nppiFilterBilateralGaussBorder_8u_C3R_Ctx};
        return each(functions, [=, this](auto function, const Job& job) {
            return bordered(function, job, op.radius, 1, op.sigma_color * op.sigma_color,
                            op.sigma_space * op.sigma_space, NPP_BORDER_REPLICATE);
        });
    }

    Forms forms_of(const Resize& op) {
        constexpr NppiInterpolationMode modes[] = {NPPI_INTER_NN, NPPI_INTER_LINEAR, NPPI_INTER_CUBIC, NPPI_INTER_SUPER,
                                                   NPPI_INTER_LANCZOS};
        return each(FILTERDECK_NPP_FORMS(Resize),
                    [this, mode = modes[static_cast<int>(op.method)]](auto function, const Job& job) {
                        return function(job.source.data, job.source.pitch, size_of(job.source), rect_of(job.source),
                                        job.target.data, job.target.pitch, size_of(job.target), rect_of(job.target),
                                        mode, context_);
                    });
    }

    Forms forms_of(const Warp& op) {
        return each(FILTERDECK_NPP_FORMS(WarpAffineBack), [this, m = op.to_source](auto function, const Job& job) {
            const double matrix[2][3] = {{m[0], m[1], m[2]}, {m[3], m[4], m[5]}};
            return function(job.source.data, size_of(job.source), job.source.pitch, rect_of(job.source),
                            job.target.data, job.target.pitch, rect_of(job.target), matrix, NPPI_INTER_LINEAR,
                            context_);
        });
    }

    /// For a quarter turn, only the transposition.
    Forms forms_of(const Orient& op) {
        if (op.transpose) {
            const std::array functions{nppiTranspose_8u_C1R_Ctx, nppiTranspose_8u_C3R_Ctx, nppiTranspose_8u_C4R_Ctx};
            return each(functions, [this](auto function, const Job& job) { return plain(function, job); });
        }
        return each(FILTERDECK_NPP_FORMS(Mirror),
                    [this](auto function, const Job& job) { return plain(function, job, NPP_VERTICAL_AXIS); });
    }

    Queue& queue_;
    BufferPool pool_;
    NppStreamContext context_{};
    Layout layout_ = Layout::rgbx;
};

}  // namespace

std::unique_ptr<Peer> make_npp_peer(Backend& backend, Queue& queue) {
    return std::make_unique<NppPeer>(backend, queue);
}

}  // namespace filterdeck::bench
