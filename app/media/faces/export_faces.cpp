#include "app/media/faces/export_faces.hpp"

#include "app/media/faces/yunet_finder.hpp"

namespace filterdeck {
namespace {

std::shared_ptr<FaceFinder> finder_for(const ExportSettings& settings) {
    return settings.face_finder ? settings.face_finder : shared_face_finder();
}

}  // namespace

ExportFaces::ExportFaces(Backend& backend, const ExportSettings& settings, bool stills)
    : chain_(settings.chain),
      choices_(chosen_faces(chain_)),
      care_(stills ? LiveFaces::Care::thorough : LiveFaces::Care::output),
      live_(backend, [&settings] { return finder_for(settings); }) {}

ExportFaces::ExportFaces(Source& source, Backend& backend, const ExportSettings& settings, bool stills)
    : ExportFaces(backend, settings, stills) {
    source_ = &source;
    if (!source.info().live) marked_.emplace(source, backend, finder_for(settings), choices_, settings.from);
}

void ExportFaces::mark(Frame& frame) {
    if (!marked_) frame.faces = live_.of(frame, care_, choices_);
    // What a live source has given cannot be had again, so only a failure at the start leaves nothing.
    if (source_ != nullptr && count_.frames() == 0 && !trouble().empty()) throw FaceError(trouble());
    count_.add(frame, chain_);
}

void ExportFaces::report(ExportResult& result) const {
    result.faces = count_.faces();
    result.notes.push_back(count_.summary());
    if (result.damage.empty()) result.damage = trouble();
}

}  // namespace filterdeck
