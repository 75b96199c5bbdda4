#include "demo/spheres/scenery.hpp"

#include "engine/render/colour.hpp"

#include <algorithm>

namespace framelab::spheres {
namespace {

// Lit at dusk, and paper lanterns by day. None is red or blue, which are the spheres' own.
constexpr std::array bulb_colours{Colour{0xffdf9e, 0xffffff}, Colour{0xfff6e0, 0xffd21f}, Colour{0xffc070, 0xffffff},
                                  Colour{0xb8fff0, 0xff9a8a}};
constexpr Colour post_colour{0x101a1c, 0x3c4640};
constexpr float post_height = 250;
/// Anything nearer would fill the picture when the camera orbits past it.
constexpr float nearest_depth = 1200;

class SceneryBuilder {
public:
    SceneryBuilder(const Camera& camera, Theme theme) : camera_(camera), theme_(theme) {}

    /// A lamp on a short stem.
    void add_globe(glm::vec2 place) {
        constexpr float height = 34;
        add_post(place, height);
        add_bulb(above(place, height), 12, bulb_colours[0]);
        add_pool(place, 110, 0.22F);
    }

    /// Bulbs on a wire that sags between two posts. The second post is left to the next string.
    void add_string(glm::vec2 from, glm::vec2 to) {
        constexpr int bulbs = 5;
        const auto on_wire = [&](float share) {
            return above(glm::mix(from, to, share), post_height - 280 * share * (1 - share));
        };
        add_post(from, post_height);
        add_pool(glm::mix(from, to, 0.5F), 420, 0.13F);
        for (int i = 0; i < 2 * bulbs; ++i) {
            const glm::vec3 start = on_wire(static_cast<float>(i) / (2 * bulbs));
            const glm::vec3 end = on_wire(static_cast<float>(i + 1) / (2 * bulbs));
            add({Sprite::Shape::box,
                 (start + end) / 2.0F,
                 (end - start) / 2.0F,
                 {0, 0.9F, 0},
                 post_colour.in(theme_).srgba()});
            if (i % 2 == 1) {
                // Far bulbs are larger, or their light would be lost in the blur.
                const float radius = 9 + glm::length(start) / 380;
                add_bulb(start - glm::vec3(0, radius, 0), radius, bulb_colours.at(bulbs_hung_++ % bulb_colours.size()));
            }
        }
    }

    void add_post(glm::vec2 place, float height) {
        add({Sprite::Shape::box,
             above(place, height / 2),
             3.0F * across_,
             {0, height / 2, 0},
             post_colour.in(theme_).srgba(),
             true});
    }

    [[nodiscard]] std::vector<Sprite> far_to_near() {
        std::stable_sort(sprites_.begin(), sprites_.end(), [&](const Sprite& a, const Sprite& b) {
            return camera_.depth(a.centre) > camera_.depth(b.centre);
        });
        return sprites_;
    }

private:
    [[nodiscard]] glm::vec3 above(glm::vec2 place, float height) const {
        return {place.x, camera_.ground_level() + height, place.y};
    }

    void add(const Sprite& sprite) {
        if (camera_.depth(sprite.centre) > nearest_depth) {
            sprites_.push_back(sprite);
        }
    }

    void add_bulb(glm::vec3 centre, float radius, Colour colour) {
        if (theme_ == Theme::dark) {
            add({Sprite::Shape::glow, centre, 3.4F * radius * across_, 3.4F * radius * up_,
                 colour.faded(0.5F).srgba()});
        }
        add({Sprite::Shape::disc, centre, radius * across_, radius * up_, colour.in(theme_).srgba(), true});
    }

    /// The light that lamps throw on the grass.
    void add_pool(glm::vec2 place, float radius, float strength) {
        if (theme_ == Theme::dark) {
            add({Sprite::Shape::glow,
                 above(place, 0),
                 {radius, 0, 0},
                 {0, 0, radius},
                 Colour{0xe8d070}.faded(strength).srgba()});
        }
    }

    const Camera& camera_;
    Theme theme_;
    glm::vec3 across_ = glm::normalize(camera_.rays()[0]);
    glm::vec3 up_ = -glm::normalize(camera_.rays()[1]);
    std::vector<Sprite> sprites_;
    std::size_t bulbs_hung_ = 0;
};

} // namespace

std::vector<Sprite> scenery_for(const Camera& camera, Theme theme) {
    if (!camera.is_trackside()) {
        return {};
    }
    SceneryBuilder scenery(camera, theme);
    for (int i = -4; i <= 4; ++i) {
        scenery.add_globe({360 * i, -520});
        scenery.add_globe({360 * i + 180, 480});
    }
    // Strings that cross the field at a slant, so that the focus can be seen to run along them.
    for (const auto& [start, span] : {std::pair<glm::vec2, glm::vec2>{{-2300, 700}, {640, 110}},
                                      {{-2750, 2500}, {760, -110}},
                                      {{-2600, 2800}, {860, 90}}}) {
        glm::vec2 post = start;
        for (; post.x < -start.x && glm::length(post + span) < field_radius; post += span) {
            scenery.add_string(post, post + span);
        }
        scenery.add_post(post, post_height);
    }
    return scenery.far_to_near();
}

} // namespace framelab::spheres
