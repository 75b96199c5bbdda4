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
        host_.pixels = {640, 2600};      // So that the whole panel is in view.
        glEnable(GL_RASTERIZER_DISCARD); // Nobody looks at the pixels, which would take most of the time.
        WindowRequest request = request_for(GetParam(), {{"fps", "10"}});
        Settings& settings = request.desc.sides[0].run.settings;
        settings.assign(settings.has("detail") ? Assignments{{"detail", "8"}} : Assignments());
        request.desc.paused = true;
        first_ = request.desc;
        loop_.emplace(host_, request, host_.time);
        settle();
    }

    /// Gives the names of all that were clicked.
    std::set<std::string> click_all() {
        std::deque<Clicks> waiting;
        std::set<std::string> found;
        const auto note_new_controls = [&](const Clicks& before) {
            for (const auto& [name, place] : host_.controls) {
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
            const auto is_shown = [&](const std::string& name) { return host_.controls.contains(name); };
            if (!is_shown(clicks.back())) {
                start_again();
            }
            const auto last_shown = std::find_if(clicks.rbegin(), clicks.rend(), is_shown);
            for (auto name = last_shown.base() - (last_shown == clicks.rend() ? 0 : 1);
                 name != clicks.end() && is_shown(*name); ++name) {
                click(*name);
                clicked.insert(*name);
            }
            if (loop_->workspace().scene().name == GetParam()) {
                note_new_controls(clicks);
            }
            start_again();
        }
        return clicked;
    }

private:
    void settle() {
        for (const Duration end = host_.time + 60ms;
             host_.time < end || !host_.events.empty() || host_.controls.empty() || loop_->workspace().loading();) {
            ASSERT_TRUE(loop_->tick());
        }
    }

    void click(const std::string& name) {
        // Near the low end of a slider, where scenes are cheap.
        const Rect place = host_.controls.at(name);
        const Point point(place.x + place.width / 8, place.y + place.height / 2);
        host_.events = {{.type = Event::Type::pointer_down, .place = point},
                        {.type = Event::Type::pointer_up, .place = point}};
        settle();
        settle();
    }

    void start_again() {
        host_.events = {{.type = Event::Type::key_down, .key = Key::escape},
                        {.type = Event::Type::key_up, .key = Key::escape}};
        loop_->workspace().open(first_);
        settle();
    }

    FakeHost host_;
    SessionDesc first_;
    std::optional<FrameLoop> loop_;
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
