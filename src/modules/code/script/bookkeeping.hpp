#pragma once

#include "modules/code/script/experiment.hpp"

namespace framelab::code {

/// Recognises variables that differ between frame rates by design. Any harm that they do shows in another variable.
class Bookkeeping {
public:
    /// `frame` is the longest ordinary one of any run.
    Bookkeeping(Experiment& experiment, Duration frame, double tolerance)
        : experiment_(experiment), frame_(frame), tolerance_(tolerance) {}

    [[nodiscard]] bool includes(std::size_t place);

private:
    [[nodiscard]] bool is_previous_value(const Curve& reference) const;
    [[nodiscard]] bool is_about_last_frame(std::size_t place, const Curve& reference);
    /// Its spread in a run of long frames with two of the reference's now and then, after the second of each two.
    [[nodiscard]] double settled_spread(std::size_t place, const Curve& reference, Duration frame);

    Experiment& experiment_;
    Duration frame_;
    double tolerance_;
};

} // namespace framelab::code
