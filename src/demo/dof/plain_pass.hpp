#pragma once

#include "demo/dof/blur_bands.hpp"
#include "demo/dof/post_pass.hpp"

#include <map>

namespace framelab {

/// Gaussian depth of field as it is taught. The picture is split into a near field, a sharp part and a far field. The
/// two fields are blurred at half size, and composited with the sharp pixels.
///
/// One Gaussian cannot have a different width at each pixel, so each field is blurred in bands of like σ.
class PlainPass final : public PostPass {
public:
    explicit PlainPass(Renderer& renderer);

    void apply(const gl::Target& scene, const PassOptions& options, const gl::Surface& picture,
               std::span<const Rect> changed) override;

private:
    /// The pictures that it works in, all premultiplied. The first four are in the order of dof/split.frag.
    enum class Buffer { near, far, not_near, sigmas, band, behind, scratch, near_layer, far_layer, hidden_layer };

    static constexpr std::array parts{Buffer::near, Buffer::far, Buffer::not_near, Buffer::sigmas};

    gl::Target& buffer(Buffer name, int factor) {
        return gl::sized(buffers_[{name, factor}], size_.in_squares(factor), gl::Format::rgba16f);
    }
    gl::Target& buffer(Buffer name) { return buffer(name, field_factor_); }
    // Each compiles its program the first time, and then finds it.
    const gl::Program& compile(const char* name) { return device_.program({.fragment = name}); }
    const gl::Program& splitter(int factor, Buffer part);
    const gl::Program& extractor(int factor, bool with_not_near);
    void blur_band(Buffer field, std::span<const BlurBand> bands, std::size_t index);
    void gaussian(const gl::Target& picture, const BlurBand& band);
    void lay_band(const BlurBand& band, Buffer layer);

    gl::Device& device_;
    const gl::Program& measure_ = compile("dof/measure.frag");
    const gl::Program& gaussian_ = compile("gaussian.frag");
    const gl::Program& lay_ = compile("dof/lay.frag");
    const gl::Program& composite_ = compile("dof/composite.frag");
    Size size_;
    int field_factor_ = 2; ///< the fields have 1/field_factor_ of the picture's size
    std::optional<gl::Target> measured_;
    std::map<std::pair<Buffer, int>, std::optional<gl::Target>> buffers_;
};

/// Sets the uniforms of lens.glsl.
void set_lens(const gl::Program& program, Lens lens, Size picture);

} // namespace framelab
