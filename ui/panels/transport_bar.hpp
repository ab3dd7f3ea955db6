#pragma once

#include "ui/session.hpp"

namespace filterdeck {

/// The timeline and the buttons under the picture.
class TransportBar {
public:
    static float height(const Session& session);
    void draw(Session& session);

private:
    void timeline(Session& session, Time duration);
    void scrub(Session& session, Time time);

    bool resume_after_scrubbing_ = false;
    Time scrubbed_to_{};
};

}  // namespace filterdeck
