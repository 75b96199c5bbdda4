#pragma once

#include "engine/render/renderer.hpp"

#include <functional>

namespace framelab {

/// Depth of field as a lens makes it: the mean of the views from many points of an aperture.
class LensPass {
public:
    explicit LensPass(Renderer& renderer);

    void start_over() { views_ = 0; }
    [[nodiscard]] int views() const { return views_; }
    /// Adds views until there are `count`, and shows their mean. `draw` draws the view with that number.
    void average(int count, const std::function<void(int, const gl::Target&)>& draw, gl::Format format,
                 const gl::Surface& picture);

private:
    Renderer& renderer_;
    const gl::Program& add_;
    std::optional<gl::Target> view_;
    std::optional<gl::Target> sum_;
    std::optional<gl::Target> next_sum_;
    int views_ = 0;
};

} // namespace framelab
