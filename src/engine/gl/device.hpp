// The OpenGL state that a draw needs, and the programs that have been compiled.
#pragma once

#include "engine/gl/geometry.hpp"
#include "engine/gl/program.hpp"
#include "engine/gl/target.hpp"

#include <map>
#include <string>

namespace framelab::gl {

enum class Blend {
    replace,
    over,  ///< for premultiplied alpha
    under, ///< the same, behind what is there
    // For a target whose alpha is not a coverage.
    over_colour,   ///< `over`, but leaves alpha as it is
    replace_alpha, ///< leaves the colour as it is
};

/// All the state that a draw depends on.
struct Pass {
    struct Input {
        const char* name;
        const Texture& texture;
    };

    const Program& program;
    const Surface& target;
    std::vector<Input> inputs{};
    Blend blend = Blend::replace;
    bool depth_test = false;
    bool cull_clockwise = false;
};

/// Keeps programs, and starts passes.
class Device {
public:
    /// By default it compiles the platform's own dialect.
    explicit Device(std::optional<Dialect> dialect = std::nullopt);

    /// Compiles a program, unless it has that one already. Call it when a scene opens, and never in a frame.
    [[nodiscard]] const Program& program(const Shaders& shaders);
    [[nodiscard]] std::size_t programs() const { return programs_.size(); }
    [[nodiscard]] bool has_compiled(const std::string& file) const;
    /// Sets the state for `pass`, and gives its program for the uniforms. `target_size` is set already.
    const Program& begin(const Pass& pass);

    // These shade part of the current pass's target, through pixels.vert.
    void fill(std::span<const Rect> rects);
    void fill(Rect rect) { fill(std::span(&rect, 1)); }
    void fill() { fill(whole(target_size_)); }

    /// How many passes have begun, to tell whether something was drawn again.
    [[nodiscard]] std::size_t passes() const { return passes_; }

private:
    Dialect dialect_;
    std::size_t passes_ = 0;
    std::map<std::string, Program> programs_;
    Geometry triangles_;
    Size target_size_;
};

[[nodiscard]] inline glm::ivec2 as_vector(Size size) {
    return {size.width, size.height};
}

} // namespace framelab::gl
