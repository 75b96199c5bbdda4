#include "engine/gl/device.hpp"

#include "engine/platform/opengl.hpp"

#include <fmt/format.h>

#include <array>

namespace framelab::gl {
namespace {

/// What multiplies the new colour, the old colour, the new alpha and the old alpha.
std::array<GLenum, 4> factors_of(Blend blend) {
    switch (blend) {
    case Blend::over:
        return {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ONE, GL_ONE_MINUS_SRC_ALPHA};
    case Blend::under:
        return {GL_ONE_MINUS_DST_ALPHA, GL_ONE, GL_ONE_MINUS_DST_ALPHA, GL_ONE};
    case Blend::over_colour:
        return {GL_ONE, GL_ONE_MINUS_SRC_ALPHA, GL_ZERO, GL_ONE};
    case Blend::replace_alpha:
        return {GL_ZERO, GL_ONE, GL_ONE, GL_ZERO};
    default:
        return {GL_ONE, GL_ZERO, GL_ONE, GL_ZERO};
    }
}

} // namespace

Device::Device(std::optional<Dialect> dialect)
    : dialect_(dialect.value_or(has_opengl_es ? Dialect::glsl_es_300 : Dialect::glsl_330)) {}

const Program& Device::program(const Shaders& shaders) {
    const std::string key = fmt::format("{} {} {}", shaders.vertex, shaders.fragment, shaders.define);
    return programs_.try_emplace(key, shaders, dialect_).first->second;
}

bool Device::has_compiled(const std::string& file) const {
    return std::any_of(programs_.begin(), programs_.end(), [&](const auto& entry) {
        return (' ' + entry.first).find(' ' + file + ' ') != std::string::npos;
    });
}

const Program& Device::begin(const Pass& pass) {
    const Program& program = pass.program;
    ++passes_;
    program.use();
    pass.target.bind();
    target_size_ = pass.target.size();
    if (program.declares("target_size")) {
        program.set("target_size", glm::vec2(as_vector(target_size_)));
    }

    int unit = 0;
    for (const Pass::Input& input : pass.inputs) {
        glActiveTexture(GL_TEXTURE0 + unit);
        glBindTexture(GL_TEXTURE_2D, input.texture.name());
        program.set(input.name, unit++);
    }
    glActiveTexture(GL_TEXTURE0);

    (pass.blend == Blend::replace ? glDisable : glEnable)(GL_BLEND);
    const std::array<GLenum, 4> factors = factors_of(pass.blend);
    glBlendFuncSeparate(factors[0], factors[1], factors[2], factors[3]);
    (pass.depth_test ? glEnable : glDisable)(GL_DEPTH_TEST);
    (pass.cull_clockwise ? glEnable : glDisable)(GL_CULL_FACE);
    glFrontFace(GL_CW); // Pictures are drawn upside down, which turns every triangle over.
    glDisable(GL_DITHER);
    return program;
}

void Device::fill(std::span<const Rect> rects) {
    std::vector<glm::vec2> corners;
    corners.reserve(6 * rects.size());
    for (const Rect& given : rects) {
        const Rect rect = given.within(target_size_);
        const glm::vec2 low(rect.x, rect.y);
        const glm::vec2 high = low + glm::vec2(rect.width, rect.height);
        corners.insert(corners.end(), {low, {high.x, low.y}, {low.x, high.y}, {low.x, high.y}, {high.x, low.y}, high});
    }

    if (!corners.empty()) {
        triangles_.set_vertices(0, std::span<const glm::vec2>(corners), {{.location = 0, .components = 2}});
        triangles_.draw_triangles(corners.size());
    }
}

} // namespace framelab::gl
