#pragma once

#include "focus/blur_law.hpp"
#include "focus/focus_operator.hpp"
#include "settings/settings.hpp"
#include "timing/time.hpp"

#include <memory>

namespace framelab {

/// The rows that every scene with depth of field has.
[[nodiscard]] Table focus_settings(std::string max_blur, std::string focus_speed);

/// The focus of a run, frame by frame.
class FocusControl {
public:
    void configure(const Settings& settings);
    void step(double delta_scale) { run += speed_ * (per_frame_ ? 1 : delta_scale); }
    [[nodiscard]] Lens lens() const { return {.focus = operator_->focus(run), .max_blur = max_blur_}; }

    double run = 0; ///< what the sine is taken of

private:
    std::unique_ptr<FocusOperator> operator_;
    double speed_ = 0;
    double max_blur_ = 0;
    bool per_frame_ = false;
};

} // namespace framelab
