#pragma once

#include "demo/dof/pass_options.hpp"
#include "engine/render/renderer.hpp"

#include <map>
#include <optional>

namespace framelab {

/// Blurs a whole picture evenly. The picture continues past its edges.
class Blur {
public:
    struct Job {
        const gl::Texture& source; ///< premultiplied
        Rect content;              ///< the source is transparent outside this
        const gl::Surface& target; ///< of the source's size
        gl::Blend blend = gl::Blend::replace;
    };

    explicit Blur(Renderer& renderer);

    void gaussian(const Job& job, double sigma, Quality quality);
    /// Flash's BlurFilter at quality 1: a box `width` pixels wide, across and then down.
    void box(const Job& job, double width);

private:
    struct Kernel;

    void by_taps(const Job& job, const gl::Program& program, int radius);
    void by_pairs(const Job& job, const Kernel& kernel, glm::vec2 direction);
    void shrunken(const Job& job, double sigma, int factor);
    gl::Target& scratch(const Job& job, int factor, int which);

    Renderer& renderer_;
    const gl::Program& gaussian_;
    const gl::Program& box_;
    std::map<std::size_t, const gl::Program*> pairs_; ///< by their count of fetches
    std::map<int, const gl::Program*> shrinkers_;     ///< by their factor
    std::map<std::pair<int, int>, std::optional<gl::Target>> scratch_;
};

} // namespace framelab
