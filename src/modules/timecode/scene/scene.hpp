// The settings of `timecode`, the scene that keeps a camera in step through a hitch.
#pragma once

#include "engine/run/scene.hpp"
#include "modules/timecode/source.hpp"

namespace framelab::timecode {

inline void read_value(const Value& value, Rate& rate) {
    rate = find_rate(value.text);
}

inline void read_value(const Value& value, SimulatedSource::Jump& jump) {
    framelab::read_value(value.items[0], jump.at);
    framelab::read_value(value.items[1], jump.frames);
}

struct Options {
    Rate rate{};
    double catch_up = 0;
    double drift_ppm = 0;
    std::string ltc;
    std::optional<int> channel;
    std::string start;
    double phase = 0;
    std::size_t samples = 0;
    FrameNumber buffer = 0;
    std::vector<SimulatedSource::Jump> jumps;
    std::vector<Episode> stops;
    std::vector<Episode> dropouts;
};

[[nodiscard]] Scene describe();
[[nodiscard]] std::unique_ptr<View> make_view(Renderer& renderer);
/// The row that picks a channel of a recording, for the scene and for `timecode read`.
[[nodiscard]] Setting channel_setting();

} // namespace framelab::timecode
