#include "modules/display/scene.hpp"

#include "engine/run/run.hpp"
#include "modules/display/simulation.hpp"

#include <nlohmann/json.hpp>

namespace framelab::display {
namespace {

std::vector<Preset> presets() {
    return {
        {"tearing",
         "Tearing",
         "With vsync off, a new frame takes over in the middle of a scan, and the posts break",
         {{"present", "immediate"}, {"gpu", "9"}}},
        {"two-buffers",
         "The fall to 30",
         "A frame that just misses a refresh waits for the next, and with two buffers so does the GPU",
         {{"cpu", "1"}, {"gpu", "19"}, {"buffers", "2"}}},
        {"three-buffers",
         "An uneven 50",
         "A third buffer keeps the GPU busy, but every fifth frame is shown twice",
         {{"cpu", "1"}, {"gpu", "19"}, {"buffers", "3"}}},
        {"full-queue",
         "The lag of a full queue",
         "A fast machine fills every buffer, and then waits: move the mouse over the picture",
         {{"in-flight", "2"}}},
        {"capped",
         "The cap that cures it",
         "Just under the refresh rate the queue drains, and the marker keeps up with the mouse",
         {{"in-flight", "2"}, {"fps", "59"}}},
        {"60-on-144",
         "60 fps on 144 Hz",
         "Frames stay for two refreshes or for three, so an even game judders",
         {{"refresh", "144"}, {"fps", "60"}}},
        {"60-on-59.94",
         "60 fps on 59.94 Hz",
         "One frame too many every 17 seconds: watch the lag creep up in the timeline",
         {{"refresh", "59.94"}, {"fps", "60"}, {"in-flight", "2"}}},
        {"vrr",
         "Variable refresh, with no cap",
         "At its highest rate a variable screen is plain vsync, with the same full queue",
         {{"present", "vrr"}, {"refresh", "144"}, {"in-flight", "2"}}},
        {"vrr-capped",
         "Variable refresh, capped at 138",
         "Just under its highest rate, the screen takes each frame the moment it is done",
         {{"present", "vrr"}, {"refresh", "144"}, {"in-flight", "2"}, {"fps", "138"}}},
        {"under-minimum",
         "Under the screen's minimum",
         "Without frame doubling, below 48 Hz it scans the old frame again, and a new one has to wait",
         {{"present", "vrr"}, {"refresh", "144"}, {"gpu", "22"}, {"frame-doubling", "off"}}},
    };
}

std::vector<double> lag_of_newest(const Run& run) {
    const Pipeline* pipeline = run.pipeline();
    const Passage shown = pipeline != nullptr ? (*pipeline)[pipeline->on_screen(run.frame().time)] : Passage{};
    return {in_milliseconds(shown.shown - shown.start)};
}

} // namespace

Json Panning::readings() const {
    return {{"distance", distance_at(time_)}};
}

Scene describe() {
    const Table rows{{.name = "speed",
                      .field = &Options::speed,
                      .label = "Speed",
                      .initial = "0.8",
                      .min = 0,
                      .max = 5,
                      .unit = "widths/s",
                      .place = Place::timing,
                      .help = "How fast the picture moves"}};
    return {
        .name = "display",
        .topic = "Vsync and lag",
        .title = "From input to the screen",
        .summary = "Each frame keeps one colour from the CPU to the screen. Lower the playback speed to follow one.",
        .mouse_help = "Move over the picture to feel the lag, or over the lanes to follow a frame",
        .table = with_common_settings(rows, {{"present", "fifo"}, {"fps", "0"}}, Place::screen),
        .presets = presets(),
        .contrasts = {{{"present", "immediate"}}, {{"present", "fifo"}}},
        .plot = {"Lag from input to the screen, in ms", {"lag"}, lag_of_newest},
        .simulate = [](const Settings& /*settings*/, const Loader& /*loader*/) -> std::unique_ptr<Simulation> {
            return std::make_unique<Panning>();
        },
        .make_view = make_view,
    };
}

} // namespace framelab::display
