#pragma once

#include <array>
#include <string>
#include <vector>

#include "tests/media/kit/shell.hpp"
#include "tests/support/host_image.hpp"

// Clips are made and read back by the ffmpeg program, so that no check depends on the code under test.
namespace filterdeck::test {

/// Runs ffmpeg quietly, and gives its standard output.
std::string ffmpeg(const std::string& arguments);

/// ffprobe's values for `entries`, such as "stream=width,height", with a space between sections.
std::string probe(const std::string& file, const std::string& entries, const std::string& streams = "");

/// ffmpeg's options for an input whose frames show their own numbers. `more` is further filters, after a comma.
/// At 160x144 it is just large enough for NVDEC.
std::string numbered(int frames, const std::string& rate = "25", const std::string& more = "");
int number_in(const HostImage& picture);
std::vector<int> numbers_in(const std::vector<HostImage>& pictures);

/// `first` up to but without `end`.
std::vector<int> counting(int first, int end);

/// ffmpeg's options for an input of silence with a beep from `beep` seconds for a tenth of one.
std::string beep_at(double beep, double length);

/// When the first loud sample of a sound track plays, on the file's own clock.
double beep_time(const std::string& file, int track = 0);

/// The rgba frames of the first video stream, upright, one for each that is stored.
std::vector<HostImage> frames_of(const std::string& file, const std::string& output_options = "",
                                 const std::string& input_options = "");

/// When each frame of the first video stream shows, on the file's own clock.
std::vector<double> times_of(const std::string& file);

/// The bytes of an MP4 with its last track turned or mirrored by a 2x2 matrix.
std::string with_matrix(std::string mp4, const std::array<int, 4>& matrix);

/// Writes eight upright colour bars as a PPM file.
void write_bars(const std::string& file, Size size);

/// The most that the middle of any bar differs from what was written.
int error_of_bars(const HostImage& picture);

/// Of red, green and blue, in dB; 0 if the sizes differ.
double psnr(const HostImage& a, const HostImage& b);

}  // namespace filterdeck::test
