// The calls of filterdeck.hpp for cv::Mat and cv::cuda::GpuMat, in any mix. They compile against the caller's own
// OpenCV, which needs no CUDA module. An empty target is created; any other must fit, and is written where it is.
#pragma once

#include <filterdeck/filterdeck.hpp>
#include <opencv2/core.hpp>
#include <opencv2/core/cuda.hpp>
#include <stdexcept>
#include <type_traits>

namespace filterdeck {
inline namespace v0 {
namespace detail {

template <class Matrix>
inline constexpr bool is_gpu_mat = std::is_base_of_v<cv::cuda::GpuMat, std::decay_t<Matrix>>;

template <class... Matrices>
using IfMatrices =
    std::enable_if_t<((is_gpu_mat<Matrices> || std::is_base_of_v<cv::Mat, std::decay_t<Matrices>>)&&...)>;

template <class Matrix>
inline constexpr Where where_is = is_gpu_mat<Matrix> ? Where::gpu : Where::host;

[[noreturn]] inline void refuse_type(const std::string& wanted, int type) {
    throw std::runtime_error(wanted + ", not " + cv::typeToString(type));
}

template <class Matrix>
View view_as(const std::string& role, const Matrix& image) {
    if (image.empty()) throw std::runtime_error(role + " is empty");
    if (image.rows < 0) throw std::runtime_error(role + " has more than two dimensions");
    const int type = image.type();
    if (type != CV_8UC1 && type != CV_8UC3 && type != CV_8UC4)
        refuse_type(role + " must be CV_8UC1, CV_8UC3 or CV_8UC4", type);
    const Format format = type == CV_8UC1 ? Format::gray : type == CV_8UC3 ? Format::bgr : Format::bgra;
    return {image.data, image.step, image.cols, image.rows, format, where_is<Matrix>};
}

template <class Matrix>
std::vector<View> views_as(const std::string& role, const std::vector<Matrix>& images) {
    std::vector<View> views;
    views.reserve(images.size());
    for (const Matrix& image : images) views.push_back(view_as(role + ' ' + std::to_string(views.size()), image));
    return views;
}

/// As in OpenCV, a const matrix may be written but not created.
template <class Matrix>
void create(Matrix& image, int width, int height, int type) {
    if constexpr (!std::is_const_v<Matrix>) image.create(height, width, type);
}

template <class Matrix>
void create_if_empty(Matrix& target, const Filters& filters, const View& source, const View& second) {
    if (!target.empty()) return;
    const View result = filters.result_for(source, second);
    create(target, result.width, result.height, CV_8UC(result.channels()));
}

template <class Matrix>
void apply_to(const Filters& filters, const View& source, const View& second, Matrix& target, Stream& stream) {
    create_if_empty(target, filters, source, second);
    v0::apply(filters, source, second, view_as("the target", target), stream);
}

template <class Matrix>
void apply_to(const Filters& filters, const std::vector<View>& sources, const std::vector<View>& seconds,
              std::vector<Matrix>& targets, Stream& stream) {
    if (targets.empty()) targets.resize(sources.size());
    for (std::size_t index = 0; index < std::min(sources.size(), targets.size()); ++index)
        create_if_empty(targets[index], filters, sources[index], index < seconds.size() ? seconds[index] : View{});
    v0::apply(filters, sources, seconds, views_as("target", targets), stream);
}

}  // namespace detail

/// Grey, BGR, or BGRA with straight alpha.
template <class Matrix, class = detail::IfMatrices<Matrix>>
View view(const Matrix& image) {
    return detail::view_as("the image", image);
}

/// For pixels in another order, or four channels that are known to be opaque.
template <class Matrix, class = detail::IfMatrices<Matrix>>
View view(const Matrix& image, Format format) {
    View result = view(image);
    if (channels_of(format) != result.channels())
        detail::refuse_type("that format needs " + cv::typeToString(CV_8UC(channels_of(format))), image.type());
    result.format = format;
    return result;
}

template <class Source, class Target, class = detail::IfMatrices<Source, Target>>
void apply(const Filters& filters, const Source& source, Target&& target, Stream& stream) {
    detail::apply_to(filters, detail::view_as("the source", source), View{}, target, stream);
}

template <class Source, class Second, class Target, class = detail::IfMatrices<Source, Second, Target>>
void apply(const Filters& filters, const Source& source, const Second& second, Target&& target, Stream& stream) {
    detail::apply_to(filters, detail::view_as("the source", source), detail::view_as("the second picture", second),
                     target, stream);
}

template <class Source, class Target, class = detail::IfMatrices<Source, Target>>
void apply(const Filters& filters, const std::vector<Source>& sources, std::vector<Target>& targets, Stream& stream) {
    detail::apply_to(filters, detail::views_as("source", sources), std::vector<View>{}, targets, stream);
}

template <class Source, class Second, class Target, class = detail::IfMatrices<Source, Second, Target>>
void apply(const Filters& filters, const std::vector<Source>& sources, const std::vector<Second>& seconds,
           std::vector<Target>& targets, Stream& stream) {
    detail::apply_to(filters, detail::views_as("source", sources), detail::views_as("second picture", seconds), targets,
                     stream);
}

/// The sums are CV_32S, with the source's channels.
template <class Source, class Sums, class = detail::IfMatrices<Source, Sums>>
void integral(const Source& source, Sums&& sums, Stream& stream) {
    const View pixels = detail::view_as("the source", source);
    if (sums.empty()) detail::create(sums, pixels.width + 1, pixels.height + 1, CV_32SC(pixels.channels()));
    if (sums.depth() != CV_32S) detail::refuse_type("the sums must be CV_32S", sums.type());
    v0::integral(pixels, SumsView{sums.data, sums.step, sums.cols, sums.rows, sums.channels(), detail::where_is<Sums>},
                 stream);
}

}  // namespace v0
}  // namespace filterdeck
