#include "app/media/input.hpp"

#include "app/media/camera/cameras.hpp"
#include "app/media/cudacodec/cudacodec.hpp"
#include "app/media/file_source.hpp"
#include "app/media/still_sequence.hpp"
#include "app/media/test_card.hpp"

namespace filterdeck {

std::unique_ptr<Source> open_source(const std::string& input, Backend& backend, const SourceOptions& options) {
    if (options.decoder == DecoderChoice::cudacodec) require_cudacodec();
    switch (kind_of(input)) {
        case InputKind::camera: return open_camera(input, backend, options);
        case InputKind::test_card: return open_test_card(input, backend, options.real_time);
        case InputKind::folder:
        case InputKind::sequence: return open_still_sequence(input, backend);
        default: return std::make_unique<FileSource>(input, backend, BufferPool(backend, Memory::host), options);
    }
}

std::string default_input() {
    for (const CameraDevice& camera : list_cameras()) {
        if (!camera.modes.empty()) return camera.input;
    }
    return "pattern";
}

}  // namespace filterdeck
