#include "modules/terrain/scene/overlay.hpp"

#include "engine/core/text.hpp"

#include <fmt/format.h>

namespace framelab::terrain {
namespace {

constexpr float card_width = 250;

/// The map shows the terrain from above, north up.
Point on_map(Box map, glm::dvec3 fitted) {
    const glm::vec2 share = glm::clamp(glm::dvec2(fitted.x, fitted.z) / 2.0 + 0.5, 0.0, 1.0);
    return map.at(share.x, share.y);
}

/// Draws the leaves, or nodes that are too small to tell theirs apart, that are `drawn` or are not.
void draw_nodes(Canvas& canvas, Box map, const World& world, const Visible& visible, bool drawn) {
    const Octree& tree = world.loaded.tree;
    for (std::vector<const Node*> stack{tree.nodes.data()}; !stack.empty();) {
        const Node& node = *stack.back();
        stack.pop_back();
        const Point low = on_map(map, world.flight.fitted(node.box.low));
        const Point size = on_map(map, world.flight.fitted(node.box.high)) - low;
        if (!node.is_leaf() && std::max(size.x, size.y) > 6) {
            for (const Node& child : tree.children(node)) {
                stack.push_back(&child);
            }
        } else if (visible.overlaps({node.first_triangle, node.triangle_count}) == drawn) {
            const auto height = static_cast<float>(glm::clamp(
                world.flight.fitted(node.box.high).y / std::max(world.flight.half_size().y, 1e-6), -1.0, 1.0));
            const Colour colour = drawn ? palette::correct : palette::line;
            canvas.rect({low.x, low.y, size.x, size.y},
                        mix(mix(colour, palette::backdrop, 0.4F), mix(colour, palette::text, drawn ? 0.5F : 0.15F),
                            height / 2 + 0.5F));
        }
    }
}

void draw_camera(Canvas& canvas, Box map, const Pose& pose, Colour colour) {
    const Point eye = on_map(map, pose.eye);
    const Point ahead = glm::normalize(glm::dvec2(pose.forward().x, pose.forward().z));
    const Point side(-ahead.y, ahead.x);
    canvas.disc(eye, 8, palette::backdrop.faded(0.7F));
    canvas.polygon({eye + 7.0F * ahead, eye - 4.0F * ahead + 4.0F * side, eye - 4.0F * ahead - 4.0F * side}, colour);
}

std::string saving_by_levels(const Terrain& terrain, const Selection& selection) {
    if (terrain.awaits_levels()) {
        return fmt::format("building levels of detail: {:.0f}%", 100 * terrain.world()->levels->share_done());
    }
    const std::size_t after_culling = selection.visible.triangles;
    return selection.pieces.empty()
               ? "levels of detail are off"
               : "levels of detail saved " + with_commas(after_culling - std::min(selection.submitted, after_culling));
}

/// In a low picture, where it would hide the horizon, it gives only the share.
Box draw_counts(Canvas& canvas, const Terrain& terrain, const Selection& selection) {
    const std::size_t all = terrain.world()->loaded.tree.triangles.size();
    const bool is_brief = canvas.bounds().height < 320 && !terrain.awaits_levels();
    const Box card = is_brief ? Box{12, 12, 150, 40} : Box{12, 12, card_width, 94};
    canvas.card(card);
    const Point pen = card.at(0, 0) + Point(12, 10);
    const double share = 100 * static_cast<double>(selection.submitted) / static_cast<double>(all);
    canvas.text(pen, fmt::format("{:.{}f}% submitted", share, share < 10 ? 1 : 0),
                {.font = Font::title, .colour = palette::correct});
    if (!is_brief) {
        canvas.text(pen + Point(0, 22),
                    fmt::format("{} of {} triangles", with_commas(selection.submitted), with_commas(all)),
                    {.max_width = card.width - 24});
        const TextStyle remark{.font = Font::small, .colour = palette::muted, .max_width = card.width - 24};
        canvas.text(pen + Point(0, 43), "culling saved " + with_commas(all - selection.visible.triangles), remark);
        canvas.text(pen + Point(0, 59), saving_by_levels(terrain, selection), remark);
    }
    return card;
}

void draw_level_legend(Canvas& canvas, Point top_left) {
    constexpr float swatch = 16;
    const Box card{top_left.x, top_left.y, card_width, 26};
    canvas.card(card);
    Point pen = top_left + Point(12, 6);
    pen.x += canvas.text(pen, "full detail", {.font = Font::small}) + 8;
    for (const Colour colour : level_colours) {
        canvas.rect({pen.x, pen.y + 2, swatch - 2, 10}, colour, 2);
        pen.x += swatch;
    }
    canvas.text(pen + Point(6, 0), "coarse", {.font = Font::small});
}

} // namespace

void draw_overlay(const Run& run, const Selection& selection, Canvas& canvas) {
    const auto& terrain = simulation_of<Terrain>(run);

    const Box bounds = canvas.bounds();
    const Box card = draw_counts(canvas, terrain, selection);
    if (run.settings().as<Options>().level_colours) {
        draw_level_legend(canvas, {card.x, card.bottom() + 6});
    }

    const float side = std::min({164.0F, bounds.width - card_width - 32, bounds.height / 3});
    const Box frame{bounds.width - 12 - side, 12, side, side};
    canvas.card(frame);
    const Box map = frame.inset(10, 10);
    draw_nodes(canvas, map, *terrain.world(), selection.visible, false);
    draw_nodes(canvas, map, *terrain.world(), selection.visible, true);
    if (terrain.frozen()) {
        draw_camera(canvas, map, *terrain.frozen(), palette::notice);
        canvas.tag({frame.right(), frame.bottom() + 6}, "frustum frozen",
                   {.font = Font::small, .colour = palette::notice, .align = Align::right});
    }
    draw_camera(canvas, map, terrain.pose(), palette::exact);
    draw_footer(run, canvas);
}

} // namespace framelab::terrain
