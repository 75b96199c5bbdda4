#include "core/random.hpp"
#include "window/model/in_workspace.hpp"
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
        const Playback& playback = workspace->playback();
        const TimeRange loop = playback.looped().value_or(TimeRange{});
        return {screenshot_text(playback.session()), playback.is_paused(), playback.session().past().to.count(),
                loop.from.count(), loop.to.count()};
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
        one_of<std::function<void()>>({[&] { act(toggle_compare); },
                                       [&] {
                                           go_to(one_of({"spheres", "ships", "ships", "timecode", "display"}));
                                       },
                                       [&] { drop("good.csv"); }, [&] { act([](Workspace& on) { on.run_again(); }); },
                                       [&] { act([](Workspace& on) { on.hitch_now(); }); }, [&] { undo(); },
                                       [&] { redo(); }, [&] { act([](Workspace& on) { choose_preset(on, nullptr); }); },
                                       [&] { resume(); }})();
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
        const bool had_future = workspace->session().is_replaying();
        const TimeRange past = workspace->session().past();
        const Json whole = all_of_it();
        const std::vector<std::string> before = all_settings();
        edit(changes);
        ASSERT_TRUE(has(changes)) << changes[0].first;
        EXPECT_TRUE(is_motion || workspace->session().past() == past) << "looking is not editing";
        const std::vector<std::string> after = all_settings();
        undo();
        if (is_motion && had_future) {
            EXPECT_EQ(all_of_it(), whole) << "undo brings the old future back";
        } else if (!is_motion || !workspace->session().is_comparison()) {
            EXPECT_EQ(all_settings(), before);
        }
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
        if (const std::size_t panes = editable_panes(*workspace); panes > 0) {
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
                        journal->run().has_reached({.at_end_of_log = true}))
                << "the sides share a time";
        }
        if (const std::optional<TimeRange> loop = workspace->playback().looped()) {
            EXPECT_TRUE(session.past().from <= loop->from && loop->from < loop->to && loop->to <= session.past().to);
        }
        const Scene& ships = find_scene("ships");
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
