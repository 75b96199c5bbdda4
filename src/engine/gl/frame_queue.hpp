#pragma once

#include "engine/core/time.hpp"
#include "engine/gl/object.hpp"

#include <memory>

namespace framelab::gl {

/// Lets the GPU work on one frame while the CPU prepares the next, and times it without stalling either.
class FrameQueue {
public:
    /// Waits for the frame in flight, and gives how long the GPU took over it: zero where it cannot tell.
    Duration await_frame();
    /// What is drawn between these two is the next frame in flight.
    void begin_frame();
    void end_frame();

private:
    Object timer_{ObjectKind::query};
    std::shared_ptr<void> fence_;
};

} // namespace framelab::gl
