#pragma once

#include "app/media/export.hpp"
#include "core/faces/face_count.hpp"
#include "core/faces/face_marked_source.hpp"
#include "core/faces/live_faces.hpp"

namespace filterdeck {

/// Gives an export's frames their faces, and counts them. `stills` says that each frame will be looked at on its own.
class ExportFaces {
public:
    /// For a file or another output that can wait. Throws a FaceError if there is no detector.
    ExportFaces(Source& source, Backend& backend, const ExportSettings& settings, bool stills);

    /// For a live output, which is covered whole from the moment that the detector fails.
    ExportFaces(Backend& backend, const ExportSettings& settings, bool stills);

    /// What to read in place of the source that was given.
    Source& source() { return marked_ ? *marked_ : *source_; }

    /// Call for each frame that is to be filtered. Throws a FaceError if an output that can wait would be covered whole
    /// from its start.
    void mark(Frame& frame);

    /// Why a live output is covered whole; empty while all is well.
    const std::string& trouble() const { return live_.trouble(); }

    void report(ExportResult& result) const;

private:
    const Chain& chain_;
    std::vector<ChosenFace> choices_;
    LiveFaces::Care care_;
    LiveFaces live_;
    Source* source_ = nullptr;
    std::optional<FaceMarkedSource> marked_;
    FaceCount count_;
};

}  // namespace filterdeck
