#pragma once

#include "ui/session.hpp"

namespace filterdeck {

/// Asks what to export and where, and starts the job.
class ExportDialog {
public:
    void draw(Session& session, bool& open);

private:
    enum Part : int { whole, one_frame, marked };

    void begin(const Session& session);
    bool file_row(Session& session);
    void format_row();
    void part_row(const Session& session);
    void set_extension(std::string_view extension);
    ExportRequest request(const Session& session) const;

    std::string path_;
    int part_ = whole;
    Value quality_;
};

}  // namespace filterdeck
