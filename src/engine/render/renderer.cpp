#include "engine/render/renderer.hpp"

#include <algorithm>

namespace framelab {

std::shared_ptr<const GlyphAtlas> Renderer::glyphs(float scale) {
    constexpr std::size_t atlases_kept = 6;
    const auto found =
        std::find_if(atlases_.begin(), atlases_.end(), [&](const auto& entry) { return entry.first == scale; });
    if (found == atlases_.end()) {
        atlases_.emplace_front(scale, std::make_shared<GlyphAtlas>(scale));
        atlases_.resize(std::min(atlases_.size(), atlases_kept));
    } else {
        atlases_.splice(atlases_.begin(), atlases_, found);
    }
    return atlases_.front().second;
}

void Renderer::copy(const gl::Texture& source, const gl::Surface& target, std::span<const Rect> region, gl::Blend blend,
                    float scale, float offset) {
    const gl::Program& program =
        device.begin({.program = copy_, .target = target, .inputs = {{"source", source}}, .blend = blend});
    const glm::vec2 texels = gl::as_vector(source.size());
    program.set("uv_scale", scale / texels);
    program.set("uv_offset", offset / texels);
    device.fill(region);
}

void Renderer::encode(const gl::Texture& light, const gl::Surface& picture) {
    device.begin({.program = encode_, .target = picture, .inputs = {{"source", light}}});
    device.fill();
}

Image read_picture(const gl::Target& target) {
    Image image(target.size());
    target.read(image.pixels.data());
    for (Pixel& pixel : image.pixels) {
        pixel.a = 255;
    }
    return image;
}

} // namespace framelab
