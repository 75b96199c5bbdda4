#pragma once

#include "engine/core/time.hpp"

#include <memory>
#include <vector>

namespace framelab {

/// How long each frame is meant to last. The virtual clock follows it exactly; the real one aims its deadlines by it.
class Schedule {
public:
    struct Plan {
        Hertz rate{};
        std::vector<Episode> hitches{}; ///< the first frame that starts at or after `at` lasts `length`
        Episode regular_hitch{};        ///< the same at every multiple of `at`, unless that is zero
        Duration jitter{};              ///< held under one period
        std::uint64_t seed = 0;
        std::shared_ptr<const std::vector<Duration>> log{}; ///< frame times to follow in place of `rate`
        bool operator==(const Plan&) const = default;
    };

    /// Frames start at base + k / rate, plus jitter. The base moves to the end of each frame that runs over.
    struct Position {
        std::int64_t since_base = 0;
        Duration lateness{}; ///< the jitter of the current frame
    };

    /// Takes a new base at the current frame, unless nothing changes.
    void replan(Plan plan);
    /// How long `current` lasts, which is at least as long as its `work`.
    [[nodiscard]] Duration length_of(const Frame& current, Duration work = {}) const {
        return look_ahead(current, work).length;
    }
    /// Moves past `current`, and gives its length.
    Duration advance(const Frame& current, Duration work = {});
    /// What hitches and jitter add to the work of `current`. A simulated machine calls this in place of `advance`.
    Duration take_added_work(const Frame& current);
    /// Makes the current frame last at least `length`.
    void hitch_now(Duration length) { forced_hitch_ = length; }
    [[nodiscard]] bool is_hitch(const Frame& current) const { return hitch_of(current) == length_of(current); }
    [[nodiscard]] bool added_a_hitch() const { return last_added_hitch_; }
    [[nodiscard]] bool ends_at(const Frame& current) const;

private:
    struct Next {
        Duration length;
        Position position;
    };
    [[nodiscard]] Next look_ahead(const Frame& current, Duration work) const;
    [[nodiscard]] Duration hitch_of(const Frame& current) const;

    Plan plan_;
    Position position_;
    Duration forced_hitch_{};
    bool last_added_hitch_ = false;
};

} // namespace framelab
