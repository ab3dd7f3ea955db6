#include "tests/media/kit/clips.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <numeric>
#include <stdexcept>

#include "core/text/filter_text.hpp"
#include "core/text/scan.hpp"

namespace filterdeck::test {
namespace {

constexpr int number_bits = 8;
constexpr Bytes bars[] = {{191, 191, 191}, {191, 191, 0}, {0, 191, 191}, {0, 191, 0},
                          {191, 0, 191},   {191, 0, 0},   {0, 0, 191},   {20, 20, 20}};

std::string as_file(const std::string& name) {
    return shell_quote("file:" + name);
}

Bytes middle_of_column(const HostImage& picture, int column) {
    return picture.at((2 * column + 1) * picture.size.width / 16, picture.size.height / 2);
}

}  // namespace

std::string ffmpeg(const std::string& arguments) {
    return output_of("ffmpeg -nostdin -v error -y " + arguments);
}

std::string probe(const std::string& file, const std::string& entries, const std::string& streams) {
    const std::string lines =
        output_of(fmt::format("ffprobe -v error -of csv=p=0 -show_entries {} {} {}", entries,
                              streams.empty() ? "" : "-select_streams " + streams, as_file(file)));
    std::string text;
    for (std::string_view line : split(lines, "\n")) {
        while (line.ends_with(',')) line.remove_suffix(1);
        text += fmt::format("{}{}", text.empty() ? "" : " ", line);
    }
    return text;
}

std::string numbered(int frames, const std::string& rate, const std::string& more) {
    return fmt::format(
        " -f lavfi -i \"nullsrc=s={}x1:r={},format=gray,trim=end_frame={},geq='255*mod(floor(N/pow(2,X)),2)',"
        "scale=160:144:flags=neighbor:out_range=limited,setsar=1,format=yuv420p{}\" ",
        number_bits, rate, frames, more);
}

int number_in(const HostImage& picture) {
    int number = 0;
    for (int bit = 0; bit < number_bits; ++bit) number |= (middle_of_column(picture, bit)[1] > 127 ? 1 : 0) << bit;
    return number;
}

std::vector<int> numbers_in(const std::vector<HostImage>& pictures) {
    std::vector<int> numbers(pictures.size());
    std::transform(pictures.begin(), pictures.end(), numbers.begin(), number_in);
    return numbers;
}

std::vector<int> counting(int first, int end) {
    std::vector<int> numbers(end - first);
    std::iota(numbers.begin(), numbers.end(), first);
    return numbers;
}

std::string beep_at(double beep, double length) {
    return fmt::format(" -f lavfi -i \"aevalsrc='0.8*sin(2*PI*1000*t)*between(t,{},{})':s=48000:d={}\" ", beep,
                       beep + 0.1, length);
}

double beep_time(const std::string& file, int track) {
    constexpr int rate = 8000;
    const std::string samples = ffmpeg(
        fmt::format("-copyts -i {} -map 0:a:{} -af aresample={}:async=1:min_hard_comp=0.002:first_pts=0 -ac 1 -f s8 -",
                    as_file(file), track, rate));
    const auto loud = std::find_if(samples.begin(), samples.end(), [](signed char sample) { return sample > 30; });
    return loud == samples.end() ? -1 : static_cast<double>(loud - samples.begin()) / rate;
}

std::vector<HostImage> frames_of(const std::string& file, const std::string& output_options,
                                 const std::string& input_options) {
    const std::string bytes =
        ffmpeg(fmt::format("{} -i {} -map 0:v:0 -fps_mode passthrough -sws_flags accurate_rnd+full_chroma_int {} "
                           "-pix_fmt rgba -c:v pam -f rawvideo -",
                           input_options, as_file(file), output_options));
    std::vector<HostImage> frames;
    for (std::size_t at = 0; at < bytes.size(); at += frames.back().bytes.size()) {
        Size size;
        if (std::sscanf(bytes.substr(at, 64).c_str(), "P7 WIDTH %d HEIGHT %d", &size.width, &size.height) != 2) {
            throw std::runtime_error("ffmpeg wrote no picture for " + file);
        }
        at = bytes.find("ENDHDR\n", at) + std::strlen("ENDHDR\n");
        HostImage& frame = frames.emplace_back(size, Layout::rgba);
        std::memcpy(frame.bytes.data(), bytes.data() + at, frame.bytes.size());
    }
    return frames;
}

std::vector<double> times_of(const std::string& file) {
    const std::string text = probe(file, "frame=best_effort_timestamp_time", "v:0");
    std::vector<double> times;
    for (const std::string_view time : split(text, " ,")) {
        if (const std::optional<double> number = parse_number(time)) times.push_back(*number);
    }
    return times;
}

std::string with_matrix(std::string mp4, const std::array<int, 4>& matrix) {
    const std::size_t start = mp4.rfind("tkhd") + 44;
    constexpr std::size_t offsets[] = {0, 4, 12, 16};
    for (std::size_t index = 0; index < matrix.size(); ++index) {
        mp4[start + offsets[index]] = static_cast<char>(matrix[index] < 0 ? -1 : 0);
        mp4[start + offsets[index] + 1] = static_cast<char>(matrix[index]);
    }
    return mp4;
}

void write_bars(const std::string& file, Size size) {
    std::string row;
    for (int x = 0; x < size.width; ++x)
        row.append(bars[x * 8 / size.width].begin(), bars[x * 8 / size.width].begin() + 3);
    std::string bytes = fmt::format("P6 {} {} 255\n", size.width, size.height);
    for (int y = 0; y < size.height; ++y) bytes += row;
    write_file(file, bytes);
}

int error_of_bars(const HostImage& picture) {
    int worst = 0;
    for (int bar = 0; bar < 8; ++bar) {
        for (int channel = 0; channel < 3; ++channel) {
            worst = std::max(worst, std::abs(middle_of_column(picture, bar)[channel] - bars[bar][channel]));
        }
    }
    return worst;
}

double psnr(const HostImage& a, const HostImage& b) {
    if (a.size != b.size) return 0;
    const std::uint8_t* first = a.bytes.data();
    const std::uint8_t* second = b.bytes.data();
    const std::size_t bytes = a.bytes.size();
    double squares = 1e-9;
    for (std::size_t at = 0; at < bytes; ++at) {
        // Colour under no alpha is not seen.
        if (at % 4 != 3 && first[at | 3] != 0) squares += (first[at] - second[at]) * (first[at] - second[at]);
    }
    return 10 * std::log10(255.0 * 255 * 0.75 * static_cast<double>(bytes) / squares);
}

}  // namespace filterdeck::test
