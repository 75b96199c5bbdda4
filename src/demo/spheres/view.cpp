#include "demo/dof/depth_of_field.hpp"
#include "demo/dof/lens_pass.hpp"
#include "demo/dof/tiled/focus_stack.hpp"
#include "demo/spheres/captions.hpp"
#include "demo/spheres/scene_pass.hpp"
#include "demo/spheres/track_marks.hpp"

#include <fmt/format.h>

#include <numbers>

namespace framelab::spheres {
namespace {

constexpr int views_in_a_preview = 6;

Shot shot_of(const Run& run) {
    const Settings& settings = run.settings();
    const auto& spheres = simulation_of<Spheres>(run);
    const auto picture = settings.as<PictureOptions>();
    const Camera camera = camera_of(run);
    const auto roll_of = [](const Sphere& sphere) {
        return static_cast<float>(std::fmod(sphere.distance / sphere_radius, 2 * std::numbers::pi));
    };
    Shot shot{{camera, settings.as<Options>().look, settings.as<LightOptions>(), picture.theme},
              centres_of(spheres, camera),
              {roll_of(spheres.red()), roll_of(spheres.blue())},
              {}};
    shot.light.diffuse *= light_terms(run) >= 2 ? 1.0F : 0.0F;
    shot.light.specular *= light_terms(run) >= 3 ? 1.0F : 0.0F;
    if (picture.overlay && !camera.is_trackside()) {
        shot.marks = frame_marks(spheres, camera);
    }
    return shot;
}

class SpheresView final : public View {
public:
    explicit SpheresView(Renderer& renderer)
        : scene_pass_(renderer.device), depth_of_field_(renderer), stack_(renderer, FocusStack::Between::nearer),
          lens_pass_(renderer) {}

    void draw(const Run& run, const gl::Target& picture, Occasion occasion) override {
        const auto& spheres = simulation_of<Spheres>(run);
        const auto options = run.settings().as<Options>();
        const Shot shot = shot_of(run);
        PassOptions pass = spheres.focus().pass();
        pass.has_highlights = shot.has_lit_lamps();

        is_preview_ = false;
        if (pass.view == PassView::picture && !spheres.focus().options.enabled) {
            stack_.clear();
            scene_pass_.draw(shot, picture);
        } else if (pass.view == PassView::picture && options.method == Method::lens) {
            draw_through_lens(shot, options, pass.lens, picture, occasion);
        } else {
            draw_blurred(shot, spheres.focus(), pass, picture, occasion);
        }
    }

    [[nodiscard]] bool is_preview() const override { return is_preview_; }
    [[nodiscard]] int reach(const Run& run) const override {
        const FocusControl& focus = simulation_of<Spheres>(run).focus();
        const bool blurs = focus.options.enabled && run.settings().as<Options>().method == Method::post;
        return blurs ? focus.lens().reach(run.settings().as<PictureOptions>().size.height) : 0;
    }
    void mark(const Run& run, Canvas& canvas) const override { draw_traces(run, canvas); }
    void annotate(const Run& run, Canvas& canvas, Occasion occasion) override { draw_overlay(run, canvas, occasion); }
    void mark_strip(const Run& run, Canvas& canvas, Box rows) const override { draw_plumb_lines(run, canvas, rows); }
    [[nodiscard]] Reading reading(const Run& run, Occasion occasion) const override {
        return reading_of(run, occasion.is_playing());
    }
    [[nodiscard]] std::vector<Figure> figures(const Run& run, Occasion occasion) const override {
        const auto [red, blue] = captions_of(run, occasion.is_playing());
        const char* mean = occasion.is_playing() ? "mean " : "";
        const auto& spheres = simulation_of<Spheres>(run);
        const auto apex = [](const Sphere& sphere) {
            return sphere.latest_apex > 0 ? fmt::format(", apex {:.4g}", sphere.latest_apex) : "";
        };
        return {{fmt::format("red: {}{}{}", mean, red.speed, apex(spheres.red())), palette::naive},
                {fmt::format("blue: {}{}{}", mean, blue.speed, apex(spheres.blue())), palette::correct}};
    }
    [[nodiscard]] Size subject_shape(const Run& run) const override {
        return camera_of(run).is_trackside() ? Size{4, 1} : Size{3, 2};
    }
    [[nodiscard]] Point least_canvas(const Run& run) const override {
        // Where a picture is wide enough for whole cards, larger text must not cut them down.
        const auto picture = run.settings().as<PictureOptions>();
        return {std::clamp(static_cast<float>(picture.size.width) / picture.density, 400.0F, 790.0F),
                run.settings().as<Options>().diagram ? 380 : 230};
    }

    void handle(const Run& run, const Input& input, Settings& settings) override {
        const auto orbit = settings.as<Orbit>();
        const glm::dvec2 degrees = glm::dvec2(input.moved) * (180.0 / settings.as<PictureOptions>().size.height);
        if (input.type == Input::Type::click) {
            const Camera camera = camera_of(run);
            const double position = camera.pick(input.place, centres_of(simulation_of<Spheres>(run), camera));
            settings.set(&FocusOptions::held, std::round(position * 1000) / 1000);
        } else if (input.type == Input::Type::drag) {
            settings.set(&Orbit::yaw_degrees, std::remainder(orbit.yaw_degrees + degrees.x, 360));
            settings.set(&Orbit::pitch_degrees,
                         std::max(orbit.pitch_degrees + degrees.y, orbit.lowest_pitch_degrees()));
        } else if (input.type == Input::Type::scroll) {
            settings.set(&Orbit::zoom, orbit.zoom * std::pow(1.12, input.notches));
        }
    }

private:
    /// Where the blurred backdrop comes from a focus stack, only what moves over it is blurred afresh.
    void draw_blurred(const Shot& shot, const FocusControl& focus, PassOptions pass, const gl::Target& picture,
                      Occasion occasion) {
        const gl::Target& scene = depth_of_field_.scene(picture.size(), pass);
        const auto draw_level = [&](const PassOptions& level, const gl::Target& target) {
            scene_pass_.draw_backdrop(shot, scene);
            depth_of_field_.apply(level, target);
        };
        if (std::exchange(stacked_, shot) != static_cast<const Backdrop&>(shot)) {
            stack_.clear();
        }
        std::vector<Rect> region{whole(picture.size())};
        const bool is_stacked = shot.camera.viewpoint() == Viewpoint::trackside;
        if (const std::optional<Lens> lens =
                is_stacked ? stack_.draw(pass, !focus.options.held, occasion, draw_level, picture) : std::nullopt) {
            pass.lens = *lens;
            scene_pass_.draw_shadows(shot, picture); // They are soft enough to go unblurred.
            region = moving_parts(shot, pass.lens, picture.size().height);
        }
        scene_pass_.draw(shot, scene);
        depth_of_field_.apply(pass, picture, region);
    }

    void draw_through_lens(const Shot& shot, const Options& options, Lens lens, const gl::Target& picture,
                           Occasion occasion) {
        if (const std::tuple wanted(shot, options, lens, gl::RowClip::current());
            std::exchange(averaged_, wanted) != wanted) {
            lens_pass_.start_over();
        }
        const int all = options.lens_samples;
        const std::vector<glm::vec2> points = aperture_points(options.aperture, all);
        const float size = shot.camera.aperture_for(Lens{0, lens.max_blur}.sigma(1, picture.size().height));
        const auto draw_view = [&](int index, const gl::Target& target) {
            Shot view = shot;
            view.camera = shot.camera.through_lens(size * points[index], lens.focus);
            scene_pass_.draw(view, target);
        };
        lens_pass_.average(!occasion.live ? all : std::min(lens_pass_.views() + views_in_a_preview, all), draw_view,
                           scene_format(shot.has_lit_lamps()), picture);
        is_preview_ = lens_pass_.views() < all;
    }

    ScenePass scene_pass_;
    DepthOfField depth_of_field_;
    FocusStack stack_;
    std::optional<Backdrop> stacked_; ///< what the stack holds pictures of
    LensPass lens_pass_;
    std::optional<std::tuple<Shot, Options, Lens, gl::RowClip::Rows>> averaged_; ///< what the lens pass holds views of
    bool is_preview_ = false;
};

} // namespace

std::unique_ptr<View> make_view(Renderer& renderer) {
    return std::make_unique<SpheresView>(renderer);
}

} // namespace framelab::spheres
