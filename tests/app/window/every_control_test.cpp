#include "app/window/fake_host.hpp"
#include "app/window/model/in_workspace.hpp"
#include "engine/platform/opengl.hpp"

#include <set>

namespace framelab {

/// Clicks each control that a scene's window offers, and each one that a click reveals. The sanitizers do the judging.
class EveryControl : public Drawing, public testing::WithParamInterface<std::string> {
protected:
    /// The clicks that lead to a control, with the control itself last.
    using Clicks = std::vector<std::string>;

    EveryControl() {
        glEnable(GL_RASTERIZER_DISCARD); // Nobody looks at the pixels, which would take most of the time.
        WindowRequest request = request_for(GetParam(), {{"fps", "10"}});
        Settings& settings = request.desc.sides[0].run.settings;
        settings.assign(settings.has("detail") ? Assignments{{"detail", "8"}} : Assignments());
        request.desc.paused = true;
        first_ = request.desc;
        window_.emplace(request, Size{640, 2600}); // So that the whole panel is in view.
        settle();
    }

    /// Gives the names of all that were clicked.
    std::set<std::string> click_all() {
        std::deque<Clicks> waiting;
        std::set<std::string> found;
        const auto note_new_controls = [&](const Clicks& before) {
            for (const auto& [name, place] : window_->host.controls) {
                // The stops of the tour are one control, and have a test of their own.
                if (found.insert(name.starts_with("Stop ") ? "Stop" : name).second) {
                    waiting.push_front(before);
                    waiting.front().push_back(name);
                }
            }
        };
        std::set<std::string> clicked;
        for (note_new_controls({}); !waiting.empty();) {
            const Clicks clicks = waiting.front();
            waiting.pop_front();
            const auto is_shown = [&](const std::string& name) { return window_->host.controls.contains(name); };
            if (!is_shown(clicks.back())) {
                start_again();
            }
            const auto last_shown = std::find_if(clicks.rbegin(), clicks.rend(), is_shown);
            for (auto name = last_shown.base() - (last_shown == clicks.rend() ? 0 : 1);
                 name != clicks.end() && is_shown(*name); ++name) {
                click(*name);
                clicked.insert(*name);
            }
            if (window_->loop.workspace().scene().name == GetParam()) {
                note_new_controls(clicks);
            }
            start_again();
        }
        return clicked;
    }

private:
    void settle() { window_->turn(60ms); }

    void click(const std::string& name) {
        // Near the low end of a slider, where scenes are cheap.
        const Rect place = window_->host.controls.at(name);
        window_->click(Point(place.x + place.width / 8, place.y + place.height / 2));
        settle();
        settle();
    }

    void start_again() {
        window_->host.events = {{.type = Event::Type::key_down, .key = Key::escape},
                                {.type = Event::Type::key_up, .key = Key::escape}};
        window_->loop.workspace().open(first_);
        settle();
    }

    SessionDesc first_;
    std::optional<FakeWindow> window_;
};

TEST_P(EveryControl, CanBeClicked) {
    const std::set<std::string> clicked = click_all();
    const Settings defaults = app_catalog().scene(GetParam()).defaults();
    for (const Setting& row : defaults.table()) {
        if (row.place < Place::camera && (row.applies == nullptr || row.applies(defaults))) {
            EXPECT_THAT(clicked, testing::Contains(row.label));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(Scenes, EveryControl, testing::ValuesIn([] {
                             std::vector<std::string> names;
                             for (const Scene* scene : all_scenes()) {
                                 names.push_back(scene->name);
                             }
                             return names;
                         }()),
                         [](const auto& scene) { return scene.param; });

} // namespace framelab
