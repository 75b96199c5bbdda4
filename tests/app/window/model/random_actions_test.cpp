#include "app/window/model/in_workspace.hpp"
#include "engine/core/random.hpp"
#include "modules/logs/window/log_actions.hpp"
#include "window/model/lecturing.hpp"
#include "window/model/sharing.hpp"

namespace framelab {

/// Seeded random actions, with the model's invariants checked after each.
class RandomActions : public Model, public testing::WithParamInterface<int> {
protected:
    int any(int count) { return std::min(static_cast<int>(random_(0, static_cast<float>(count))), count - 1); }
    template <typename Item>
    Item one_of(std::initializer_list<Item> items) {
        return items.begin()[any(static_cast<int>(items.size()))];
    }
    Duration any_time() { return scaled(workspace->session().past().to, random_(-0.1F, 1.1F)); }

    /// All that a user could see, or scrub to.
    [[nodiscard]] Json all_of_it() const {
        const WindowState& state = workspace->state();
        Json all{state.presenting, state.lecture ? Json{state.lecture->content->text, state.lecture->place} : Json()};
        for (const Playback* playback : state.all_playbacks()) {
            const Session& session = playback->session();
            const TimeRange loop = playback->looped().value_or(TimeRange{});
            Json screenshot = Json::parse(screenshot_text(session));
            for (Json& run : screenshot["runs"]) {
                if (run["state"].contains("screen")) {
                    run["state"]["screen"]["copies"].erase(1); // A cache, which may be of any recent frame.
                }
            }
            all.push_back({screenshot, playback->is_paused(), session.time().count(), loop.from.count(),
                           loop.to.count(), session.arrangement.edited_side, session.arrangement.shows_page,
                           session.arrangement.is_trial, session.arrangement.stop.value_or(99)});
            for (auto [journal, picture] : session.sides()) {
                for (const std::int64_t frame : {journal.first(), journal.latest() / 2, journal.latest()}) {
                    journal.seek(frame);
                    all.push_back(journal.run().report());
                }
            }
        }
        return all;
    }
    [[nodiscard]] std::vector<std::string> all_settings() const {
        std::vector<std::string> sides;
        for (const Side& side : workspace->session().sides()) {
            sides.push_back(command_words({&side.run().scene(), side.run().settings()}));
        }
        return sides;
    }

    void move_in_time() {
        Playback& playback = workspace->playback();
        one_of<std::function<void()>>({[&] { play(any(40)); }, [&] { playback.set_paused(false), play(any(40)); },
                                       [&] { playback.set_paused(true); }, [&] { playback.seek(any_time()); },
                                       [&] { playback.step_back(); }, [&] { playback.step_forward(); },
                                       [&] {
                                           playback.loop(TimeRange{any_time(), any_time()});
                                       },
                                       [&] { playback.loop(std::nullopt); }})();
    }

    void go_elsewhere() {
        one_of<std::function<void()>>({[&] { undo(); }, [&] { redo(); }, [&] { store_and_load(); },
                                       [&] { step_and_undo(); }, [&] { step_and_undo(); }})();
    }

    void store_and_load() {
        const Json before = all_of_it();
        resume();
        EXPECT_EQ(Json::diff(before, all_of_it()), Json::array()) << "storing and loading give the same state";
    }

    void step_and_undo() {
        const Json before = all_of_it();
        const bool has_log = !workspace->session().sides_with_traces().empty();
        const std::optional<OpenLecture> lecture = workspace->state().lecture;
        act(one_of<std::function<void(Workspace&)>>(
            {toggle_compare, restart, hitch_now,
             [&](Workspace& on) {
                 choose_scene(on, app_catalog().scene(one_of({"spheres", "ships", "ships", "timecode", "display"})));
             },
             [&](Workspace& on) {
                 open_file(on, one_of({"good.csv", "other.csv"}));
             },
             [&](Workspace& on) { has_log ? logs::try_cure(on, 1) : choose_preset(on, nullptr); },
             [&](Workspace& on) { lecture ? end_lecture(on) : open_file(on, "talk.md"); },
             [&](Workspace& on) { lecture ? go_to_stop(on, any(2)) : set_presenting(on, !on.state().presenting); }}));
        const Json after = all_of_it();
        if (after == before) {
            return; // Such as the defaults, when they are set already.
        }
        undo();
        EXPECT_EQ(Json::diff(before, all_of_it()), Json::array()) << "a step and undo give the state before";
        redo();
        EXPECT_EQ(Json::diff(after, all_of_it()), Json::array());
    }

    void edit_and_undo() {
        const Assignments changes = workspace->scene().code && any(2) == 0
                                        ? Assignments{{"lesson", one_of({"cruise", "jump", "own"})}}
                                        : one_of<Assignments>({{{"fps", one_of({"7", "24", "90"})}},
                                                               {{"present", one_of({"off", "fifo", "immediate"})}},
                                                               {{"overlay", one_of({"on", "off"})}},
                                                               {{"playback", one_of({"1", "0.3"})}},
                                                               {{"trace", ""}}});
        if (has(changes)) {
            return;
        }
        const bool is_motion =
            changed(workspace->settings(), changes).effect_since(workspace->settings()) >= Effect::motion;
        const TimeRange past = workspace->session().past();
        const Json whole = all_of_it();
        edit(changes);
        ASSERT_TRUE(has(changes)) << changes[0].first;
        EXPECT_TRUE(is_motion || workspace->session().past() == past) << "looking is not editing";
        const std::vector<std::string> after = all_settings();
        undo();
        EXPECT_EQ(all_of_it(), whole);
        EXPECT_FALSE(has(changes));
        redo();
        EXPECT_EQ(all_settings(), after);
    }

    void fail_to_open() {
        const Json before = all_of_it();
        workspace->messages.clear();
        drop(one_of({"bad.csv", "bad.oct", "bad.lua", "bad.png", "gone.csv", "what.docx"}));
        EXPECT_TRUE(workspace->messages.shown().at(0).is_error);
        EXPECT_EQ(all_of_it(), before) << "a failed action changes nothing";
    }

    void type_something() {
        if (const std::size_t panes = workspace->editable_panes(); panes > 0) {
            const auto pane = static_cast<std::size_t>(any(static_cast<int>(panes)));
            const std::string text =
                fmt::format("x, y = {}, 0 function update(dt) x = x + dt {}", any(1000), one_of({"end", ""}));
            type(text, pane);
            EXPECT_EQ(workspace->single_run().simulation().code()[pane].text, text);
            typed_[workspace->settings().text("lesson")] = {pane, text};
        }
    }

    void check_invariants() {
        const Session& session = workspace->session();
        for (const Journal* journal : session.journals()) {
            const Frame& frame = journal->run().frame();
            EXPECT_LE(frame.time, session.time());
            EXPECT_TRUE(session.time() < frame.time + journal->planned_length() ||
                        journal->run().has_reached({.at_end_of_trace = true}))
                << "the sides share a time";
        }
        if (const std::optional<TimeRange> loop = workspace->playback().looped()) {
            EXPECT_TRUE(session.past().from <= loop->from && loop->from < loop->to && loop->to <= session.past().to);
        }
        const Scene& ships = app_catalog().scene("ships");
        for (const auto& [lesson, last] : typed_) {
            Settings settings = settings_of("ships", {{"lesson", lesson}});
            workspace->notebook.take_offer(ships, settings);
            EXPECT_EQ(settings.text(ships.code.value().panes[last.first].text), last.second)
                << "typed text is never dropped";
        }
    }

private:
    Random random_{static_cast<std::uint64_t>(GetParam())};
    std::map<std::string, std::pair<std::size_t, std::string>> typed_;
};

TEST_P(RandomActions, KeepTheInvariants) {
    write_file("good.csv", "10\n20\n200\n15\n30\n300\n");
    write_file("other.csv", "20\n20\n100\n20\n30\n");
    write_file("talk.md", "## A\n\n    spheres --clock simulated\n\n## B\n\n    ships --lesson jump --exercise on\n");
    for (const char* name : {"bad.csv", "bad.oct", "bad.lua", "bad.png"}) {
        write_file(name, "not what it says");
    }
    for (int action = 0; action < 300 && !HasFailure(); ++action) {
        SCOPED_TRACE(action);
        move_in_time();
        settle();
        check_invariants();
        switch (any(4)) {
        case 0:
            edit_and_undo();
            break;
        case 1:
            fail_to_open();
            break;
        case 2:
            type_something();
            break;
        default:
            go_elsewhere();
        }
        settle();
        check_invariants();
    }
}

INSTANTIATE_TEST_SUITE_P(Seeds, RandomActions, testing::Range(1, 7));

} // namespace framelab
