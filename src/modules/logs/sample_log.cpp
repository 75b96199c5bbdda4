#include "engine/core/random.hpp"
#include "engine/timing/pipeline.hpp"
#include "modules/logs/frame_log.hpp"

#include <fmt/format.h>

namespace framelab::logs {

std::string sample_log() {
    Pipeline pipeline({.present = PresentMode::fifo, .buffers = 2, .in_flight = 2}, std::nullopt, 0, 0ns, {4ms, 11ms});
    for (Duration next_save = 2s; pipeline.next_start() < 20s;) {
        const Duration now = pipeline.next_start();
        const bool saves = now >= next_save;
        next_save += saves ? 4s : 0s;
        const double noise = 0.9 + 0.2 * random_share(1, pipeline.newest());
        pipeline.enter({scaled(saves ? 110ms : 4ms, noise), scaled(now > 11s && now < 13500ms ? 20ms : 11ms, noise)});
    }
    std::string text = "Application,SyncInterval,FrameTime,CPUBusy,GPUBusy,DisplayLatency,MsBetweenDisplayChange\n";
    for (std::int64_t frame = 1; frame < pipeline.newest(); ++frame) {
        const Passage& each = pipeline[frame];
        text += fmt::format("a sample from the simulated machine,1,{:.3f},{:.3f},{:.3f},{:.3f},{:.3f}\n",
                            in_milliseconds(pipeline[frame + 1].start - each.start), in_milliseconds(each.work.cpu),
                            in_milliseconds(each.work.gpu), in_milliseconds(each.shown - each.start),
                            in_milliseconds(each.shown - pipeline[frame - 1].shown));
    }
    return text;
}

} // namespace framelab::logs
