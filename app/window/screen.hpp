#pragma once

#include "gl/context.hpp"

#include <optional>

namespace framelab {

/// The system's window, shown: its context, its size and its density.
class Screen {
public:
    /// With no `size` it takes one that suits the display, and with no `scale` the display's own.
    Screen(std::optional<Size> size, std::optional<double> scale);

    [[nodiscard]] const gl::Context& context() const { return context_; }
    /// By how much the panel is enlarged, beyond what the system does by itself.
    [[nodiscard]] float scale() const { return scale_; }
    /// In pixels.
    [[nodiscard]] Size size() const;
    /// The pixels to the right of a panel `points` wide, but never less than the smallest picture.
    [[nodiscard]] Rect area_beside(float points) const;
    [[nodiscard]] bool is_minimised() const;
    void swap() const;

private:
    gl::Context context_;
    float scale_;
};

} // namespace framelab
