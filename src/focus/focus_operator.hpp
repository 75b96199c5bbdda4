#pragma once

#include <memory>
#include <optional>

namespace framelab {

/// Decides where the focus is, from 0 (nearest) to 1 (farthest).
class FocusOperator {
public:
    virtual ~FocusOperator() = default;
    /// `run` grows with every frame, by the focus speed.
    [[nodiscard]] virtual double focus(double run) const = 0;
};

/// Holds the focus at `position`, or with none, swings it on a sine.
[[nodiscard]] std::unique_ptr<FocusOperator> make_focus_operator(std::optional<double> position);

} // namespace framelab
