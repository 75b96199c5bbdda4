#include "mesh/primitives.hpp"
#include "render/dof/depth_of_field.hpp"
#include "render/dof/lens_pass.hpp"
#include "render/phong.hpp"
#include "run/light_settings.hpp"
#include "scenes/spheres/overlay.hpp"

namespace framelab::spheres {
namespace {

constexpr int views_in_a_preview = 6;

/// All that one view of the scene depends on.
struct Shot {
    Camera camera;
    std::array<glm::vec3, 2> centres;
    Options options;
    LightOptions light;
    Theme theme;
    bool operator==(const Shot&) const = default;
};

/// And all that the ground and the backdrop do.
using SceneryKey = std::tuple<Camera, LightOptions, Theme, gl::Format>;

class SpheresView final : public View {
public:
    explicit SpheresView(Renderer& renderer)
        : device_(renderer.device), depth_of_field_(renderer), lens_pass_(renderer) {}

    void draw(const Run& run, const gl::Target& picture, Occasion occasion) override {
        const Settings& settings = run.settings();
        const auto& spheres = simulation_of<Spheres>(run);
        const Shot shot{camera_of(run), spheres.centres(), settings.as<Options>(), settings.as<LightOptions>(),
                        settings.as<PictureOptions>().theme};
        const PassOptions pass = spheres.focus().pass();

        is_preview_ = false;
        if (pass.view == PassView::picture && !spheres.focus().options.enabled) {
            draw_scene(shot, picture);
        } else if (pass.view == PassView::picture && shot.options.method == Method::lens) {
            draw_through_lens(shot, pass.lens, picture, occasion);
        } else {
            draw_scene(shot, depth_of_field_.scene(picture.size(), pass));
            depth_of_field_.apply(pass, picture);
        }
    }

    [[nodiscard]] bool is_preview() const override { return is_preview_; }
    [[nodiscard]] int reach(const Run& run) const override {
        const FocusControl& focus = simulation_of<Spheres>(run).focus();
        const bool blurs = focus.options.enabled && run.settings().as<Options>().method == Method::post;
        return blurs ? focus.lens().reach(run.settings().as<PictureOptions>().size.height) : 0;
    }
    void annotate(const Run& run, Canvas& canvas) override { draw_overlay(run, canvas); }
    [[nodiscard]] Point least_canvas(const Run& run) const override {
        return {400, run.settings().as<Options>().diagram ? 380 : 230};
    }

    void handle(const Run& run, const Input& input, Settings& settings) override {
        const auto orbit = settings.as<Orbit>();
        const glm::dvec2 degrees = glm::dvec2(input.moved) * (180.0 / settings.as<PictureOptions>().size.height);
        if (input.type == Input::Type::click) {
            const double position = camera_of(run).pick(input.place, simulation_of<Spheres>(run).centres());
            settings.set(&FocusOptions::held, std::round(position * 1000) / 1000);
        } else if (input.type == Input::Type::drag) {
            settings.set(&Orbit::yaw_degrees, std::remainder(orbit.yaw_degrees + degrees.x, 360));
            settings.set(&Orbit::pitch_degrees, orbit.pitch_degrees + degrees.y);
        } else if (input.type == Input::Type::scroll) {
            settings.set(&Orbit::zoom, orbit.zoom * std::pow(1.12, input.notches));
        }
    }

private:
    const gl::Program& compile(const std::string& name) {
        return device_.program({"spheres/rays.vert", "spheres/" + name + ".frag"});
    }

    void begin(const gl::Program& program, const Shot& shot, const gl::Target& target) {
        device_.begin({.program = program, .target = target});
        program.set("eye", shot.camera.eye());
        program.set("rays", shot.camera.rays());
        program.set("depth_range", shot.camera.depth_range());
        program.set("red_centre", shot.centres[0]);
        program.set("blue_centre", shot.centres[1]);
    }

    /// Far to near, each thing where it can be seen. What does not move is drawn once, and copied.
    void draw_scene(const Shot& shot, const gl::Target& target) {
        if (shot.options.look == Look::papervision) {
            draw_original(shot, target);
            return;
        }
        const auto draw = [&](const gl::Program& program, Rect where, const gl::Target& onto) {
            begin(program, shot, onto);
            program.set("daylight", shot.theme == Theme::light ? 1.0 : 0.0);
            if (&program != &backdrop_) {
                set_phong(program, shot.light);
            }
            device_.fill(where);
        };
        const gl::Format format = target.texture().format();
        const gl::Target& scenery = gl::sized(scenery_, target.size(), format);
        if (const SceneryKey key(shot.camera, shot.light, shot.theme, format);
            std::exchange(scenery_key_, key) != key) {
            const gl::RowClip unclipped({});
            draw(backdrop_, whole(target.size()), scenery);
            draw(ground_, shot.camera.outline_of_ground(), scenery);
        }
        scenery.copy_to(target);
        for (const glm::vec3 centre : shot.centres) {
            draw(shadows_, shot.camera.outline_of_shadow(centre), target);
        }
        for (const glm::vec3 centre : shot.centres) {
            draw(spheres_, shot.camera.outline_of_sphere(centre), target);
        }
    }

    void draw_original(const Shot& shot, const gl::Target& target) {
        const Colour backdrop = palette::backdrop.in(shot.theme);
        const auto draw = [&](int facet_count, Rect where) {
            begin(papervision_, shot, target);
            papervision_.set("backdrop", backdrop.srgb());
            papervision_.set("facets", facets_);
            papervision_.set("facet_count", facet_count);
            device_.fill(where);
        };
        target.clear(backdrop.srgba());
        draw(0, shot.camera.outline_of_ground());
        for (const glm::vec3 centre : shot.centres) {
            draw(static_cast<int>(facets_.size()), shot.camera.outline_of_sphere(centre));
        }
    }

    void draw_through_lens(const Shot& shot, Lens lens, const gl::Target& picture, Occasion occasion) {
        if (const std::tuple wanted(shot, lens, gl::RowClip::current()); std::exchange(averaged_, wanted) != wanted) {
            lens_pass_.start_over();
        }
        const int all = shot.options.lens_samples;
        const std::vector<glm::vec2> points = aperture_points(shot.options.aperture, all);
        const float size = shot.camera.aperture_for(Lens{0, lens.max_blur}.sigma(1, picture.size().height));
        const auto draw_view = [&](int index, const gl::Target& target) {
            Shot view = shot;
            view.camera = shot.camera.through_lens(size * points[index], lens.focus);
            draw_scene(view, target);
        };
        lens_pass_.average(!occasion.live ? all : std::min(lens_pass_.views() + views_in_a_preview, all), draw_view,
                           picture);
        is_preview_ = lens_pass_.views() < all;
    }

    gl::Device& device_;
    const gl::Program& backdrop_ = compile("backdrop");
    const gl::Program& ground_ = compile("ground");
    const gl::Program& shadows_ = compile("shadows");
    const gl::Program& spheres_ = compile("spheres");
    const gl::Program& papervision_ = compile("papervision");
    std::vector<glm::vec4> facets_ = faceted_sphere_planes(8, 6);
    std::optional<gl::Target> scenery_;
    std::optional<SceneryKey> scenery_key_;
    DepthOfField depth_of_field_;
    LensPass lens_pass_;
    std::optional<std::tuple<Shot, Lens, gl::RowClip::Rows>> averaged_; ///< what the lens pass holds views of
    bool is_preview_ = false;
};

} // namespace

std::unique_ptr<View> make_view(Renderer& renderer) {
    return std::make_unique<SpheresView>(renderer);
}

} // namespace framelab::spheres
