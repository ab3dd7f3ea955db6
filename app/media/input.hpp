#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <string>

#include "core/backend.hpp"
#include "core/live/camera_mode.hpp"
#include "core/sound.hpp"
#include "core/source.hpp"

namespace filterdeck {

enum class DecoderChoice : std::uint8_t {
    automatic,  ///< The faster one.
    nvdec,      ///< Software still decodes what NVDEC refuses.
    software,
    cudacodec,  ///< NVDEC through OpenCV. What it refuses is an error.
};

struct SourceOptions {
    DecoderChoice decoder = DecoderChoice::automatic;
    int device = 0;            ///< The back end's GPU.
    bool cpu_is_free = false;  ///< Nothing else needs the CPU, so many cores may be spent to outrun NVDEC.
    bool real_time = true;     ///< The test card is live, like a camera; else it comes as fast as it is read.
    const std::atomic<bool>* stop = nullptr;  ///< Once true, a pipe or URL is waited for no longer, even to open it.
    ModeWish camera_mode{};
    bool waits_for_camera = false;  ///< A camera that is lost is waited for; else its loss is an error.
};

/// Opens any INPUT of the command line, or throws an Error that names it. `backend` must outlive the source.
std::unique_ptr<Source> open_source(const std::string& input, Backend& backend, const SourceOptions& options = {});

/// Opens each picture on first use. One thread uses it.
std::unique_ptr<SideInputs> make_side_inputs(Backend& backend, const SourceOptions& options = {});

/// The sound of a file; null if it has none. The audio device is first touched by play(), and without one the
/// sound is silent and has no position.
std::unique_ptr<Sound> open_sound(const std::string& input);

/// The first camera, else the test card.
std::string default_input();

}  // namespace filterdeck
