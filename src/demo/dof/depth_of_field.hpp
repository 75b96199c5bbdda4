#pragma once

#include "demo/dof/plain_pass.hpp"

namespace framelab {

/// The post-pass that a scene's options call for. docs/depth-of-field.md has the methods.
class DepthOfField {
public:
    explicit DepthOfField(Renderer& renderer);

    /// Where to draw the scene: sRGB colour, and in alpha each pixel's position. It lasts while its format does.
    [[nodiscard]] const gl::Target& scene(Size size, const PassOptions& options);
    /// Blurs that scene into `picture`.
    void apply(const PassOptions& options, const gl::Surface& picture) {
        apply(options, picture, std::array{whole(picture.size())});
    }
    /// The same, where `picture` is right already but for what lies in `changed`.
    void apply(const PassOptions& options, const gl::Surface& picture, std::span<const Rect> changed);

private:
    Renderer& renderer_;
    const gl::Program& inspect_;
    PlainPass plain_;
    std::unique_ptr<PostPass> tiled_;
    bool on_software_ = gl::is_software_renderer();
    std::optional<gl::Target> scene_;
};

} // namespace framelab
