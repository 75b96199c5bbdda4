#pragma once

#include "render/renderer.hpp"

#include <map>
#include <optional>

namespace framelab {

enum class Quality {
    fast,      ///< shrinks as far as the blur allows, so that its cost does not grow with σ
    reference, ///< the textbook: full resolution, separable, one fetch a tap, out to 3σ
};

/// Blurs a whole picture evenly. The picture continues past its edges.
class Blur {
public:
    struct Job {
        const gl::Texture& source; ///< premultiplied
        Rect content;              ///< the source is transparent outside this
        const gl::Surface& target; ///< of the source's size
        gl::Blend blend = gl::Blend::replace;
    };

    void gaussian(Renderer& renderer, const Job& job, double sigma, Quality quality);
    /// Flash's BlurFilter at quality 1: a box `width` pixels wide, across and then down.
    void box(Renderer& renderer, const Job& job, double width);

private:
    void by_taps(Renderer& renderer, const Job& job, const std::string& define, double width, int radius);
    void shrunken(Renderer& renderer, const Job& job, double sigma, int factor);
    gl::Target& scratch(const Job& job, int factor, int which);

    std::map<std::pair<int, int>, std::optional<gl::Target>> scratch_;
};

} // namespace framelab
