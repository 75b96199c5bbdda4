#pragma once

#include "gl/geometry.hpp"
#include "gl/program.hpp"
#include "gl/target.hpp"

#include <map>
#include <string>

namespace framelab::gl {

enum class Blend {
    replace,
    over, ///< for premultiplied alpha
};

/// All the state that a draw depends on.
struct Pass {
    struct Input {
        const char* name;
        const Texture& texture;
    };

    const Surface& target;
    std::string_view vertex = "pixels.vert";
    std::string_view fragment{};
    std::string define{}; ///< macros, to choose a variant of the shaders
    std::vector<Input> inputs{};
    Blend blend = Blend::replace;
    bool depth_test = false;
    bool cull_clockwise = false;
};

/// Starts passes, and keeps their programs, each compiled when it is first used.
class Device {
public:
    /// Sets the state for `pass`, and gives its program for the uniforms. `target_size` is set already.
    const Program& begin(const Pass& pass);

    // These shade part of the current pass's target, through pixels.vert.
    void fill(std::span<const Rect> rects);
    void fill(Rect rect) { fill(std::span(&rect, 1)); }
    void fill() { fill(whole(target_size_)); }
    /// These may be clipped, so their shader must go by gl_FragCoord and not by pixels.glsl.
    void fill_triangles(std::span<const glm::vec2> corners);

    /// How many passes have begun, to tell whether something was drawn again.
    [[nodiscard]] std::size_t passes() const { return passes_; }

private:
    std::size_t passes_ = 0;
    std::map<std::string, Program> programs_;
    Geometry triangles_;
    Size target_size_;
};

[[nodiscard]] inline glm::ivec2 as_vector(Size size) {
    return {size.width, size.height};
}

} // namespace framelab::gl
