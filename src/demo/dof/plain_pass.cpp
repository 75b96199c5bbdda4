#include "demo/dof/plain_pass.hpp"

#include <fmt/format.h>

namespace framelab {

PlainPass::PlainPass(Renderer& renderer) : device_(renderer.device) {
    // No frame should have to wait for a shader to compile.
    for (const Buffer part : parts) {
        splitter(1, part);
        splitter(2, part);
    }
    for (int factor = 1; factor <= largest_blur_factor / 2; factor *= 2) {
        extractor(factor, false);
        extractor(factor, true);
    }
}

void PlainPass::apply(const gl::Target& scene, const PassOptions& options, const gl::Surface& picture,
                      std::span<const Rect> /*changed*/) {
    size_ = scene.size();
    field_factor_ = options.quality == Quality::reference ? 1 : 2;
    const BlurField near = blur_field(options.lens.sigma(0, size_.height), options.quality);
    const BlurField far = blur_field(options.lens.sigma(1, size_.height), options.quality);
    const glm::vec2 sharp_until(near.sharp_until, far.sharp_until);

    // 1. Find each pixel's linear light and its circle of confusion.
    const gl::Target& measured = gl::sized(measured_, size_, gl::Format::rgba16f);
    device_.begin({.program = measure_, .target = measured, .inputs = {{"scene", scene.texture()}}});
    set_lens(measure_, options.lens, size_);
    device_.fill();

    // 2. Downsample the two fields apart, so that no sharp pixel can leak into a blur.
    for (const Buffer part : parts) {
        device_
            .begin({.program = splitter(field_factor_, part),
                    .target = buffer(part),
                    .inputs = {{"scene", measured.texture()}}})
            .set("sharp_until", sharp_until);
        device_.fill();
    }

    // 3. Blur each band, and lay it over those behind it.
    for (const Buffer layer : {Buffer::near_layer, Buffer::far_layer, Buffer::hidden_layer}) {
        buffer(layer).clear({});
    }
    for (std::size_t index = far.bands.size(); index-- > 0;) {
        blur_band(Buffer::far, far.bands, index);
        lay_band(far.bands[index], Buffer::far_layer);
    }
    for (std::size_t index = 0; index < near.bands.size(); ++index) {
        blur_band(Buffer::near, near.bands, index);
        lay_band(near.bands[index], Buffer::near_layer);
        lay_band(near.bands[index], Buffer::hidden_layer);
    }

    // 4. At full size, put the sharp pixels over the far layer, and the near layer over both.
    device_.begin({.program = composite_,
                   .target = picture,
                   .inputs = {{"scene", measured.texture()},
                              {"near_layer", buffer(Buffer::near_layer).texture()},
                              {"far_layer", buffer(Buffer::far_layer).texture()},
                              {"hidden_layer", buffer(Buffer::hidden_layer).texture()}}});
    composite_.set("sharp_until", sharp_until);
    composite_.set("is_reference", options.quality == Quality::reference);
    composite_.set("uv_scale", 1.0F / glm::vec2(gl::as_vector(buffer(Buffer::far_layer).size()) * field_factor_));
    device_.fill();
}

/// Blurs a band's own pixels into Buffer::band, and all the pixels behind them into Buffer::behind.
void PlainPass::blur_band(Buffer field, std::span<const BlurBand> bands, std::size_t index) {
    // The σs between which a pixel passes from the band before into this one, and from this one into the next.
    constexpr glm::vec2 always(-2, -1);
    constexpr glm::vec2 never(1e4, 2e4);
    const BlurBand& band = bands[index];
    const glm::vec2 inner = index > 0 ? glm::vec2(bands[index - 1].sigma, band.sigma) : always;
    const glm::vec2 outer = index + 1 < bands.size() ? glm::vec2(band.sigma, bands[index + 1].sigma) : never;

    const auto extract = [&](Buffer into, glm::vec2 enter, glm::vec2 leave) {
        const bool is_behind_near = field == Buffer::near && into == Buffer::behind;
        gl::Pass pass{.program = extractor(band.factor / field_factor_, is_behind_near),
                      .target = buffer(into, band.factor),
                      .inputs = {{"field", buffer(field).texture()},
                                 {"sigmas", buffer(Buffer::sigmas).texture()},
                                 {"not_near", buffer(Buffer::not_near).texture()}}};
        const gl::Program& program = device_.begin(pass);

        program.set("is_near", field == Buffer::near);
        program.set("enter", enter);
        program.set("leave", leave);
        device_.fill();
        gaussian(buffer(into, band.factor), band);
    };
    extract(Buffer::band, inner, outer);
    // Behind a far band is what has more blur, and behind a near band is what has less.
    extract(Buffer::behind, field == Buffer::far ? outer : always, field == Buffer::far ? never : inner);
}

void PlainPass::gaussian(const gl::Target& picture, const BlurBand& band) {
    const auto along = [&](glm::ivec2 direction, const gl::Target& source, const gl::Target& target) {
        device_.begin({.program = gaussian_, .target = target, .inputs = {{"source", source.texture()}}});
        gaussian_.set("direction", direction);
        gaussian_.set("last", gl::as_vector(source.size()) - 1);
        gaussian_.set("sigma", band.texel_sigma);
        device_.fill();
    };
    if (band.texel_sigma > 0) {
        along({1, 0}, picture, buffer(Buffer::scratch, band.factor));
        along({0, 1}, buffer(Buffer::scratch, band.factor), picture);
    }
}

void PlainPass::lay_band(const BlurBand& band, Buffer layer) {
    const gl::Target& own = buffer(Buffer::band, band.factor);
    device_.begin({.program = lay_,
                   .target = buffer(Buffer::scratch),
                   .inputs = {{"band", own.texture()},
                              {"behind", buffer(Buffer::behind, band.factor).texture()},
                              {"layer", buffer(layer).texture()}}});
    lay_.set("uv_scale", 1.0F / glm::vec2(gl::as_vector(own.size()) * (band.factor / field_factor_)));
    // The sharp pixels go between a near band and what it hides, so those two are kept in layers of their own.
    lay_.set("adds_band", layer != Buffer::hidden_layer);
    lay_.set("adds_hidden", layer != Buffer::near_layer);
    device_.fill();
    std::swap(buffer(layer), buffer(Buffer::scratch));
}

const gl::Program& PlainPass::splitter(int factor, Buffer part) {
    return device_.program(
        {.fragment = "dof/split.frag", .define = fmt::format("FACTOR {},PART {}", factor, fmt::underlying(part))});
}

const gl::Program& PlainPass::extractor(int factor, bool with_not_near) {
    return device_.program(
        {.fragment = "dof/extract.frag", .define = fmt::format("FACTOR {},WITH_NOT_NEAR {:d}", factor, with_not_near)});
}

void set_lens(const gl::Program& program, Lens lens, Size picture) {
    program.set("focus", lens.focus);
    program.set("max_blur", lens.max_blur);
    program.set("row_scale", picture.height / reference_rows);
}

} // namespace framelab
