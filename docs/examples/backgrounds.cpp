// Lays three green-screen pictures over three backgrounds. Each op is one launch for all three.
#include <filterdeck/opencv.hpp>
#include <iostream>
#include <opencv2/imgcodecs.hpp>

int main(int argc, char** argv) try {
    if (argc != 7) throw std::runtime_error("give three pictures, then three backgrounds");
    const std::vector<cv::Mat> sources = {cv::imread(argv[1]), cv::imread(argv[2]), cv::imread(argv[3])};
    const std::vector<cv::Mat> backgrounds = {cv::imread(argv[4]), cv::imread(argv[5]), cv::imread(argv[6])};

    const filterdeck::Filters replace{"chroma-key", "composite:background=second"};
    filterdeck::Stream stream;
    std::vector<cv::Mat> results;
    filterdeck::apply(replace, sources, backgrounds, results, stream);

    for (std::size_t index = 0; index < results.size(); ++index) {
        const std::string name = "result-" + std::to_string(index) + ".png";
        if (!cv::imwrite(name, results[index])) throw std::runtime_error("cannot write " + name);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
