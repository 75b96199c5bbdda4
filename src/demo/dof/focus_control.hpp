// The focus, which swings on a sine or stands still, and its settings.
#pragma once

#include "demo/dof/blur_law.hpp"
#include "demo/dof/pass_options.hpp"
#include "engine/settings/settings.hpp"

#include <cmath>

namespace framelab {

struct FocusOptions {
    enum class Timing { delta, frame };

    bool enabled = true;
    std::optional<double> held; ///< none for a focus that swings
    double max_blur = 0;
    double speed = 0;
    Timing timing = Timing::delta;
    Hertz expected_rate{};
    Quality quality = Quality::fast;
    TileChoice tiles = TileChoice::automatic;
    PassView view = PassView::picture;
};

/// The rows that every scene with depth of field has.
[[nodiscard]] Table focus_settings(std::string max_blur, std::string focus_speed, Place of_blur);

/// The focus of a run, frame by frame.
struct FocusControl {
    FocusOptions options;
    double angle = 0;

    void step(Duration delta) {
        const double delta_scale = in_seconds(delta) * options.expected_rate.value;
        angle += options.speed * (options.timing == FocusOptions::Timing::frame ? 1 : delta_scale);
    }
    [[nodiscard]] Lens lens() const { return {options.held.value_or(0.5 + 0.5 * std::sin(angle)), options.max_blur}; }
    [[nodiscard]] PassOptions pass() const { return {lens(), options.quality, options.tiles, options.view}; }
    [[nodiscard]] std::optional<double> present_value(const Setting& row) const {
        return row.field.is(&FocusOptions::held) ? std::optional(lens().focus) : std::nullopt;
    }
};

} // namespace framelab
