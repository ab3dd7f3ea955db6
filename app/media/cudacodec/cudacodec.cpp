#include "app/media/cudacodec/cudacodec.hpp"

#include <dlfcn.h>
#include <fmt/core.h>

#include <opencv2/core/cuda_stream_accessor.hpp>
#include <opencv2/cudacodec.hpp>

extern "C" {
#include <libavutil/hwcontext.h>
#include <libavutil/hwcontext_cuda.h>
}

#include "app/media/nvdec.hpp"
#include "core/error.hpp"

namespace filterdeck {
namespace {

namespace codec = cv::cudacodec;

// A reader cannot grow, so it gets the 17 that any stream may need, and a few to decode ahead into.
constexpr int decode_surfaces = 20;

using CreateReader = cv::Ptr<codec::VideoReader>(const cv::Ptr<codec::RawVideoSource>&, codec::VideoReaderInitParams);

/// The module links the driver's libraries, so it is loaded on demand: the program must start without them.
/// All else of it that we call is virtual.
CreateReader& create_video_reader() {
    constexpr const char* name =
        "_ZN2cv9cudacodec17createVideoReaderERKNS_3PtrINS0_14RawVideoSourceEEENS0_21VideoReaderInitParamsE";
    void* module = dlopen(FILTERDECK_CUDACODEC_LIBRARY, RTLD_LAZY);
    void* function = module ? dlsym(module, name) : nullptr;
    if (!function) throw Error(fmt::format("--decoder cudacodec cannot load OpenCV's module: {}", dlerror()));
    return *reinterpret_cast<CreateReader*>(function);
}

codec::Codec codec_of(AVCodecID id) {
    switch (id) {
        case AV_CODEC_ID_H264: return codec::H264;
        case AV_CODEC_ID_HEVC: return codec::HEVC;
        case AV_CODEC_ID_VP8: return codec::VP8;
        case AV_CODEC_ID_VP9: return codec::VP9;
        default: return codec::AV1;
    }
}

/// OpenCV draws on it from a thread of its own.
class RunSource final : public codec::RawVideoSource {
public:
    RunSource(AVCodecID id, PacketRun& run) : run_(run) { format_.codec = codec_of(id); }

    bool getNextPacket(unsigned char** data, std::size_t* size) override {
        const AVPacket* packet = run_.next_packet();
        if (!packet) return false;
        *data = packet->data;
        *size = packet->size;
        return true;
    }

    codec::FormatInfo format() const override { return format_; }
    void updateFormat(const codec::FormatInfo& format) override { format_ = format; }
    void getExtraData(cv::Mat& /*data*/) const override {}
    bool get(int /*property*/, double& /*value*/) const override { return false; }
    int getFirstFrameIdx() const override { return 0; }

private:
    PacketRun& run_;
    codec::FormatInfo format_;
};

/// NVDEC crops only at multiples of 4, so it is left to crop the right and the bottom alone.
Size surface_size(const CodedFormat& format) {
    if (format.cropped == Size{}) return format.size;
    return {(format.cropped.width + format.size.width + 3) / 4 * 4, format.cropped.height + format.size.height};
}

BufferPtr make_frame_pool(AVBufferRef& device, const CodedFormat& format) {
    BufferPtr pool(allocated(av_hwframe_ctx_alloc(&device)));
    auto& frames = *reinterpret_cast<AVHWFramesContext*>(pool->data);
    frames.format = AV_PIX_FMT_CUDA;
    frames.sw_format = format.pixels == AV_PIX_FMT_YUV420P10LE ? AV_PIX_FMT_P010LE : AV_PIX_FMT_NV12;
    frames.width = surface_size(format).width;
    frames.height = surface_size(format).height;
    check(av_hwframe_ctx_init(pool.get()), "its frames on the GPU");
    return pool;
}

/// Null at the end.
AvFramePtr next_frame(codec::VideoReader& reader, AVBufferRef& pool, cv::cuda::Stream& stream) {
    AvFramePtr frame(allocated(av_frame_alloc()));
    check(av_hwframe_get_buffer(&pool, frame.get(), 0), "a frame on the GPU");
    const bool deep = reinterpret_cast<const AVHWFramesContext*>(pool.data)->sw_format == AV_PIX_FMT_P010LE;
    // OpenCV writes both planes as one matrix, straight into the frame.
    frame->data[1] = frame->data[0] + static_cast<std::ptrdiff_t>(frame->linesize[0]) * frame->height;
    frame->linesize[1] = frame->linesize[0];
    cv::cuda::GpuMat planes(frame->height * 3 / 2, frame->width, deep ? CV_16U : CV_8U, frame->data[0],
                            frame->linesize[0]);
    // It may see the end before the last frames, which come with it, so it is asked twice.
    for (int attempt = 0; attempt < 2; ++attempt) {
        if (!reader.nextFrame(planes, stream)) continue;
        stream.waitForCompletion();
        if (planes.data != frame->data[0]) throw Error("its frames are not of the size and depth that it states");
        return frame;
    }
    return nullptr;
}

void decode(AVBufferRef& device, const CodedFormat& format, PacketRun& run) {
    const auto& context = *reinterpret_cast<const AVHWDeviceContext*>(device.data);
    auto stream = cv::cuda::StreamAccessor::wrapStream(static_cast<const AVCUDADeviceContext*>(context.hwctx)->stream);
    const BufferPtr pool = make_frame_pool(device, format);
    codec::VideoReaderInitParams settings;
    settings.minNumDecodeSurfaces = decode_surfaces;
    if (const Size size = surface_size(format); size != format.size) {
        settings.targetSz = {size.width, size.height};
        settings.srcRoi = {{}, settings.targetSz};
    }
    settings.udpSource = true;  // It reads on past damage, however long.
    const auto reader = create_video_reader()(cv::makePtr<RunSource>(format.codec, std::ref(run)), settings);
    // The reader's end waits for its thread, which may be waiting for a packet.
    const std::unique_ptr<PacketRun, void (*)(PacketRun*)> closer(&run, [](PacketRun* open) { open->close(); });

    if (reader->format().deinterlaceMode != codec::Weave) throw Error("it is interlaced");
    reader->set(codec::ColorFormat::NV_YUV_SURFACE_FORMAT);
    while (AvFramePtr frame = next_frame(*reader, *pool, stream)) {
        frame->width = format.cropped.width + format.size.width;
        if (!run.give(std::move(frame))) break;
    }
}

}  // namespace

void require_cudacodec() {
    if (cv::getBuildInformation().find("NVCUVID") == std::string::npos) {
        throw Error("--decoder cudacodec needs an OpenCV built with NVCUVID; see docs/cudacodec.md");
    }
    create_video_reader();
}

DecodeRun open_cudacodec(int device) {
    const std::shared_ptr<AVBufferRef> gpu = open_nvdec_device(device);
    return [device, gpu](const CodedFormat& format, PacketRun& run) {
        try {
            cv::cuda::setDevice(device);
            decode(*gpu, format, run);
        } catch (const cv::Exception& error) {
            // The reader gives one message for all that its parser's thread meets, and logs the cause.
            if (error.code != cv::Error::StsError) throw Error(error.err);
            throw Error(fmt::format("this GPU does not take {} of {}x{} in {}, or it is damaged (--verbose says which)",
                                    avcodec_get_name(format.codec), format.size.width, format.size.height,
                                    av_get_pix_fmt_name(format.pixels)));
        }
    };
}

}  // namespace filterdeck
