#include "demo/dof/tiled/focus_stack.hpp"

namespace framelab {
namespace {

/// How far, in pixels, the σ of any point differs between two levels.
constexpr double sigma_step = 0.25;
/// Of all levels together: 400 MB, and what takes about a second to blur.
constexpr std::size_t most_pixels = 100'000'000;
constexpr std::size_t most_pixels_before_play = 20'000'000;

} // namespace

FocusStack::FocusStack(Renderer& renderer, Between between)
    : renderer_(renderer), between_(between), blend_(renderer.device.program({.fragment = "dof/tiled/blend.frag"})) {}

std::optional<Lens> FocusStack::draw(const PassOptions& options, bool focus_swings, Occasion occasion,
                                     const DrawLevel& draw_level, const gl::Target& picture) {
    const Size size = picture.size();
    const double widest = Lens{0, options.lens.max_blur}.sigma(1, size.height);
    const std::size_t steps = focus_swings ? static_cast<std::size_t>(std::ceil(widest / sigma_step)) : 0;
    const std::size_t pixels = (steps + 1) * size.area();
    if (!uses_tiles(options, on_software_) || options.view != PassView::picture || pixels > most_pixels) {
        clear();
        return std::nullopt;
    }
    if (!occasion.is_playing() || gl::RowClip::current().of != 0) {
        return std::nullopt;
    }
    const auto options_of = [&](std::size_t level) {
        PassOptions focused = options;
        focused.lens.focus = steps > 0 ? static_cast<double>(level) / static_cast<double>(steps) : options.lens.focus;
        return focused;
    };
    if (const std::tuple wanted(options_of(0), steps, size); std::exchange(held_, wanted) != wanted) {
        levels_.clear();
        levels_.resize(steps + 1);
        if (!occasion.before_play) {
            return std::nullopt;
        }
    }

    const auto level_at = [&](std::size_t level) -> const gl::Target& {
        if (!levels_[level]) {
            draw_level(options_of(level), levels_[level].emplace(size, gl::Format::rgba8));
            renderer_.has_filled_a_cache = true;
        }
        return levels_[level].value();
    };
    for (std::size_t level = 0; occasion.before_play && level <= steps; level += 1 + pixels / most_pixels_before_play) {
        level_at(level);
    }
    const double place = options.lens.focus * static_cast<double>(steps);
    const auto nearer = static_cast<std::size_t>(std::lround(place));
    if (between_ == Between::nearer || !levels_[nearer]) {
        level_at(nearer).copy_to(picture);
        return options_of(nearer).lens;
    }
    const gl::Texture& below = level_at(static_cast<std::size_t>(place)).texture();
    const gl::Texture& above = level_at(static_cast<std::size_t>(std::ceil(place))).texture();
    renderer_.device.begin({.program = blend_, .target = picture, .inputs = {{"first", below}, {"second", above}}})
        .set("share", place - std::floor(place));
    renderer_.device.fill();
    return options.lens;
}

} // namespace framelab
