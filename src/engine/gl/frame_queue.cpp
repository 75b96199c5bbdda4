#include "engine/gl/frame_queue.hpp"

#include "engine/platform/opengl.hpp"

namespace framelab::gl {

Duration FrameQueue::await_frame() {
    const std::shared_ptr<void> fence = std::move(fence_);
    if (!fence) {
        return {};
    }
    glClientWaitSync(static_cast<GLsync>(fence.get()), GL_SYNC_FLUSH_COMMANDS_BIT, Duration(2s).count());
    GLuint ready = 0;
    GLuint nanoseconds = 0;
    glGetQueryObjectuiv(timer_.name(), GL_QUERY_RESULT_AVAILABLE, &ready);
    if (ready != 0) {
        glGetQueryObjectuiv(timer_.name(), GL_QUERY_RESULT, &nanoseconds);
    }
    return Duration(nanoseconds);
}

void FrameQueue::begin_frame() {
    // A browser has no timer and allows no waiting, but keeps the queue short by itself.
    if (!is_in_browser) {
        glBeginQuery(time_elapsed_query, timer_.name());
    }
}

void FrameQueue::end_frame() {
    if (is_in_browser) {
        return;
    }
    glEndQuery(time_elapsed_query);
    fence_ = {glFenceSync(GL_SYNC_GPU_COMMANDS_COMPLETE, 0), [](GLsync fence) { glDeleteSync(fence); }};
}

} // namespace framelab::gl
