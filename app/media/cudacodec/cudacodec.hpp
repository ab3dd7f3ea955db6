#pragma once

#include <functional>

#include "app/media/ffmpeg.hpp"

namespace filterdeck {

/// What cannot change while one of cudacodec's readers lives.
struct CodedFormat {
    AVCodecID codec = AV_CODEC_ID_NONE;
    AVPixelFormat pixels = AV_PIX_FMT_NONE;
    Size size;
    Size cropped{};  ///< What lies left of and above that in the coded picture.
    bool operator==(const CodedFormat&) const = default;
};

/// Packets from a key frame on, and where their frames go.
class PacketRun {
public:
    virtual ~PacketRun() = default;

    /// Waits for the next packet, which lives until the next call. Null at the end. Any one thread may call it.
    virtual const AVPacket* next_packet() = 0;

    /// Takes the next frame to be shown, which has only pixels. False if no more are wanted.
    virtual bool give(AvFramePtr frame) = 0;

    /// Makes next_packet() give null from now on.
    virtual void close() = 0;
};

/// Decodes a whole run before it returns, or throws.
using DecodeRun = std::function<void(const CodedFormat&, PacketRun&)>;

/// Throws an Error that says what is missing, unless this program can reach OpenCV's cudacodec.
void require_cudacodec();

/// Decodes with cv::cudacodec::VideoReader, into frames like those of FFmpeg's NVDEC.
DecodeRun open_cudacodec(int device);

}  // namespace filterdeck
