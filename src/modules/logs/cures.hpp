// Trying other display settings on a log's own work.
#pragma once

#include "engine/timing/pipeline.hpp"
#include "modules/logs/findings.hpp"

namespace framelab::logs {

/// What a logged frame asks of a simulated machine. docs/logs.md says how it is estimated without busy times.
[[nodiscard]] Work work_of(const Evidence& seen, std::size_t index);

/// A log's own work, run through a machine.
struct Trial {
    std::string name{};
    PresentConfig machine{};
    std::optional<Hertz> cap{};
    Hertz fps{};
    Duration latency{};
    Duration animation_error{};
    bool as_captured = false;
    bool smoothest = false;
    bool quickest = false;

    /// Each flag's name and value, for the display scene.
    [[nodiscard]] std::vector<std::pair<std::string, std::string>> settings() const;
};

/// What other display settings would have made of a log.
struct Cures {
    explicit Cures(const Evidence& seen);

    std::vector<Trial> trials;         ///< the first is the log as it was captured; none for samples or a short log
    bool reproduces_log = false;       ///< whether that one does. If not, the rest are not ranked
    std::optional<std::size_t> better; ///< the place of a row that is smoother at about the same rate
    std::string conclusion;
};

} // namespace framelab::logs
