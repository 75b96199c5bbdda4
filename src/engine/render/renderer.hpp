#pragma once

#include "engine/gl/device.hpp"
#include "engine/image/image.hpp"
#include "engine/render/fonts.hpp"

#include <list>
#include <memory>

namespace framelab {

/// What all drawing in one context shares.
class Renderer {
public:
    explicit Renderer(std::optional<gl::Dialect> dialect = std::nullopt) : device(dialect) {}

    gl::Device device;
    /// Set by a picture that did work for later ones, and so says nothing of what they will cost.
    bool has_filled_a_cache = false;

    /// The fonts at a scale. The last few scales are kept.
    [[nodiscard]] std::shared_ptr<const GlyphAtlas> glyphs(float scale);
    /// Shades `region` of `target` with bilinear fetches of `source` at pixel × `scale` + `offset`.
    void copy(const gl::Texture& source, const gl::Surface& target, std::span<const Rect> region, gl::Blend blend,
              float scale = 1, float offset = 0);

    /// Turns premultiplied light into a picture.
    void encode(const gl::Texture& light, const gl::Surface& picture);

private:
    friend class Canvas;

    const gl::Program& copy_ = device.program({.fragment = "copy.frag"});
    const gl::Program& encode_ = device.program({.fragment = "encode.frag"});
    const gl::Program& canvas_ = device.program({"canvas.vert", "canvas.frag"});
    gl::Geometry canvas_shapes_;
    gl::Texture no_glyphs_{{1, 1}, gl::Format::r8};
    std::list<std::pair<float, std::shared_ptr<const GlyphAtlas>>> atlases_;
};

/// A target's pixels, made opaque: a picture's alpha is scratch space for the passes.
[[nodiscard]] Image read_picture(const gl::Target& target);

} // namespace framelab
