// Shows the first camera, or a video, through a few filters until a key is pressed.
#include <filterdeck/opencv.hpp>
#include <iostream>
#include <opencv2/highgui.hpp>
#include <opencv2/videoio.hpp>

int main(int argc, char** argv) try {
    cv::VideoCapture video = argc > 1 ? cv::VideoCapture(argv[1]) : cv::VideoCapture(0);
    if (!video.isOpened()) throw std::runtime_error("there is no camera or video to open");

    const filterdeck::Filters look{"bilateral", "color:saturation=1.4", "sharpen"};
    filterdeck::Stream stream;
    for (cv::Mat frame; video.read(frame) && cv::waitKey(1) < 0;) {
        filterdeck::apply(look, frame, frame, stream);
        cv::imshow("filterdeck", frame);
    }
} catch (const std::exception& error) {
    std::cerr << error.what() << '\n';
    return 1;
}
