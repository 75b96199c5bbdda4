#pragma once

#include "focus/band_plan.hpp"
#include "render/blur.hpp"

#include <optional>

namespace framelab {

/// What the post-pass puts out: its picture, or a look at its input.
enum class PassView { picture, depth, blur };

/// Gaussian depth of field, as a post-pass over colour and depth. docs/depth-of-field.md has the method.
class DepthOfField {
public:
    struct Options {
        Lens lens;
        Quality quality = Quality::fast;
        PassView view = PassView::picture;
    };

    /// `scene` holds sRGB colour, and in alpha each pixel's position from 0, nearest, to 1.
    void apply(Renderer& renderer, const gl::Target& scene, const Options& options, const gl::Surface& picture);

private:
    /// A band on its way through the blur.
    struct Scratch {
        std::optional<gl::Target> gathered;
        std::optional<gl::Target> across;
        std::map<int, std::optional<gl::Target>> blurred; ///< one for each band of this size
    };

    [[nodiscard]] std::vector<TileSurvey> survey(gl::Device& device, const gl::Target& scene);
    /// Takes a band out of the scene and blurs it across. The result lasts until the next band of its size.
    [[nodiscard]] const gl::Texture& blur_across(gl::Device& device, const gl::Target& scene, Lens lens,
                                                 const Band& band, double sigmas);
    /// Each band of the plan, blurred; none for those at full size, which are blurred as they are laid.
    [[nodiscard]] std::vector<const gl::Texture*> blur_shrunken(gl::Device& device, const gl::Target& scene, Lens lens,
                                                                const BandPlan& plan);

    std::optional<gl::Target> survey_;
    std::optional<gl::Target> light_;
    std::map<int, Scratch> scratch_;
};

} // namespace framelab
