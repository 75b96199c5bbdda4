#pragma once

#include "render/dof/post_pass.hpp"

#include <array>
#include <map>

namespace framelab {

/// Gaussian depth of field as it is taught. One Gaussian cannot have a different width at each pixel, so the picture is
/// cut into bands of like blur. Each is taken out, shrunk, blurred alone, and laid over those behind it.
class PlainPass final : public PostPass {
public:
    explicit PlainPass(Renderer& renderer);

    [[nodiscard]] gl::Format scene_format() const override { return gl::Format::rgba16f; }
    void apply(const gl::Target& scene, const PassOptions& options, const gl::Surface& picture) override;

private:
    /// Its σ is in pixels, and negative in front of the focus. A pixel between two bands is partly in each.
    struct Band {
        double nearer;
        double sigma;
        double farther;
        int factor; ///< it is blurred at 1/factor of the picture's size
    };
    enum class Part { band, behind, scratch };

    [[nodiscard]] static std::vector<Band> bands_far_to_near(const PassOptions& options, int rows);
    void measure(const gl::Target& scene, Lens lens);
    const gl::Target& gather(const Band& band, Part part);
    void blur(const gl::Target& small, const Band& band);
    void lay_over(const gl::Target& own, const gl::Target& behind, const Band& band);
    const gl::Target& small_target(const Band& band, Part part);

    Renderer& renderer_;
    const gl::Program& measure_;
    const gl::Program& gather_;
    const gl::Program& gaussian_;
    const gl::Program& lay_;
    Size size_;
    std::optional<gl::Target> measured_;
    std::map<std::pair<int, Part>, std::optional<gl::Target>> small_;
    std::optional<gl::Target> light_; ///< the bands that have been laid
    std::optional<gl::Target> next_light_;
};

/// Sets the uniforms of lens.glsl.
void set_lens(const gl::Program& program, Lens lens, Size picture);

} // namespace framelab
