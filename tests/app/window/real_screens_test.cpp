#include "app/window/fake_host.hpp"
#include "app/window/model/in_workspace.hpp"

namespace framelab {

/// The real frame loop on a screen with vblanks.
class OnScreen : public Drawing {
protected:
    /// When a frame first reached the screen, and the time that it shows.
    struct Showing {
        Duration vblank;
        Duration time;
    };

    void open(double refresh, const Assignments& settings, bool is_page = false) {
        loop.reset();
        host.on_swap = {};
        host.refresh = Hertz{refresh};
        host.is_page = is_page;
        host.pixels = {320, 240};
        WindowRequest request = request_for("spheres", settings);
        request.desc.sides[0].run.settings.assign({{"dof", "off"}, {"overlay", "off"}});
        request.names_cap = !settings.empty();
        request.names_vsync = false;
        loop.emplace(host, request, host.time);
        // Without turns, so that the fake clock does not depend on how long the real loading takes.
        while (!loop->workspace().is_open()) {
            loop->workspace().poll(1s);
        }
        host.on_swap = [this] {
            if (const Duration time = loop->workspace().session().time(); shown.empty() || time != shown.back().time) {
                shown.push_back({host.is_page ? host.next_vblank() : host.time, time});
            }
        };
        play(1500ms);
        shown = {shown.back()};
    }

    /// Drawing takes from 1 to 3 ms.
    void play(Duration length, const std::function<void()>& each_turn = {}) {
        for (const Duration end = host.time + length; host.time < end;) {
            host.drawing = from_seconds(0.002 + 0.001 * std::sin(static_cast<double>(++turns)));
            if (each_turn) {
                each_turn();
            }
            ASSERT_TRUE(loop->tick());
            host.time = host.is_page ? host.next_vblank() : host.time;
        }
    }

    /// Each frame must stay for the same number of refreshes, and move things on by as long as it stayed.
    void expect_no_judder(int refreshes) {
        ASSERT_GT(shown.size(), 20);
        double worst_stay_ms = 0;
        double worst_error_ms = 0;
        for (std::size_t i = 1; i < shown.size(); ++i) {
            const Duration stay = shown[i].vblank - shown[i - 1].vblank;
            worst_stay_ms =
                std::max(worst_stay_ms, in_milliseconds(abs(stay - refreshes * host.refresh.value().period())));
            worst_error_ms = std::max(worst_error_ms, in_milliseconds(abs(shown[i].time - shown[i - 1].time - stay)));
        }
        EXPECT_LT(worst_stay_ms, 0.01);
        EXPECT_LT(worst_error_ms, 0.5);
        EXPECT_EQ(loop->report()["window"]["clock"], "real");
        EXPECT_EQ(loop->report()["window"]["render_scale"], 1);
    }

    FakeHost host;
    std::optional<FrameLoop> loop;
    std::vector<Showing> shown;
    int turns = 0;
};

TEST_F(OnScreen, TheDefaultIsSmoothAtEveryRefreshRate) {
    for (const bool is_page : {false, true}) {
        for (const auto& [refresh, refreshes] : {std::pair(59.94, 1), {60, 1}, {75, 1}, {120, 2}, {144, 2}, {165, 3}}) {
            SCOPED_TRACE(fmt::format("{} Hz, page: {}", refresh, is_page));
            open(refresh, {}, is_page);
            // At 59.94 Hz, a cap of 60 drifts through a whole refresh in 17 s.
            play(refresh < 60 ? 18s : 1s);
            expect_no_judder(refreshes);
        }
    }
}

TEST_F(OnScreen, ThePanelFollowsTheWindowToAnotherScreen) {
    open(60, {});
    host.refresh = Hertz{144};
    play(100ms);
    EXPECT_EQ(loop->workspace().monitor().refresh, Hertz{144});
    EXPECT_EQ(loop->workspace().defaults_of(loop->workspace().scene()).text("fps"), "72");
}

TEST_F(OnScreen, RepaintsForTheMouseTakeNoRefreshFromAFrame) {
    for (const auto& [refresh, refreshes] : {std::pair(60, 2), {60, 6}, {144, 4}, {165, 3}}) {
        SCOPED_TRACE(fmt::format("{} Hz over {}", refresh, refreshes));
        open(refresh, {{"fps", std::to_string(refresh / refreshes)}});
        play(3s, [&] {
            host.events = {{.type = Event::Type::pointer_move, .place = {turns % 100, 9}}};
            host.time += 300us;
        });
        expect_no_judder(refreshes);
    }
}

TEST_F(OnScreen, ACapThatDoesNotDivideTheRefreshRateIsStillReached) {
    for (const bool is_page : {false, true}) {
        for (const double refresh : {75, 144, 165}) {
            open(refresh, {{"fps", "60"}}, is_page);
            play(2s);
            EXPECT_NEAR(static_cast<double>(shown.size() - 1), 120, 1.5) << refresh << ' ' << is_page;
            EXPECT_EQ(loop->report()["window"]["clock"], "real");
            EXPECT_EQ(loop->report()["window"]["render_scale"], 1);
        }
    }
}

class Resuming : public InFolder, public InWorkspace {};

TEST_F(Resuming, OnlyACapThatTheUserSetGoesAlongToAnotherScreen) {
    const auto resume_on = [&](double refresh) {
        WindowRequest request = request_for("spheres");
        request.resumes = true;
        request.names_cap = request.names_vsync = false;
        request.monitor = {Hertz{refresh}, Monitor::Sync::swap};
        start(request);
    };
    resume_on(144);
    EXPECT_TRUE(has({{"fps", "72"}, {"vsync", "on"}}));
    go_to("timecode");
    EXPECT_TRUE(has({{"fps", "24"}}));
    go_to("layers");
    resume_on(165);
    EXPECT_TRUE(has({{"fps", "55"}, {"vsync", "on"}}));
    edit({{"fps", "60"}, {"vsync", "off"}});
    resume_on(75);
    EXPECT_TRUE(has({{"fps", "60"}, {"vsync", "off"}}));
    edit({{"fps", "75"}});
    resume_on(75);
    resume_on(60);
    EXPECT_TRUE(has({{"fps", "75"}}));
}

TEST(SwipeFilter, ASwipeScrollsAndATapOrASidewaysDragReachesTheControl) {
    using enum Event::Type;
    SwipeFilter swipes;
    const auto passed = [&](Event::Type type, glm::vec2 place) {
        return swipes.filter({.type = type, .place = place, .is_touch = true}, {0, 400, 300, 200}, 1).size();
    };
    EXPECT_EQ(passed(pointer_down, {100, 500}) + passed(pointer_move, {102, 480}) + passed(pointer_up, {150, 440}), 0);
    EXPECT_EQ(swipes.take_scroll(), -60);
    EXPECT_EQ(passed(pointer_down, {100, 500}) + passed(pointer_move, {101, 503}), 0);
    EXPECT_EQ(passed(pointer_up, {101, 503}), 2);
    EXPECT_EQ(passed(pointer_down, {100, 500}), 0);
    EXPECT_EQ(passed(pointer_move, {120, 505}) + passed(pointer_move, {120, 580}) + passed(pointer_up, {120, 580}), 4);
    EXPECT_EQ(passed(pointer_down, {100, 100}) + passed(pointer_move, {100, 300}), 2);
    EXPECT_EQ(swipes.take_scroll(), 0);
}

} // namespace framelab
