#pragma once

#include "run/scene.hpp"

namespace framelab {

/// A walk through every scene's lessons and presets.
class Tour {
public:
    struct Stop {
        const Scene* scene;
        Preset preset;
        bool is_lesson = false;
    };

    Tour();

    /// The stop that describes a run: the one that was gone to last, if it still does, or else the closest.
    [[nodiscard]] std::size_t stop_at(const Scene& scene, const Settings& settings) const;
    /// `count` stops on from there, or back. The tour has two ends.
    const Stop& go(const Scene& scene, const Settings& settings, int count);
    [[nodiscard]] const std::vector<Stop>& stops() const { return stops_; }

private:
    std::vector<Stop> stops_;
    std::optional<std::size_t> last_;
};

} // namespace framelab
