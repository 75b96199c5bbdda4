#pragma once

#include "window/model/history.hpp"
#include "window/model/messages.hpp"
#include "window/model/request.hpp"
#include "window/model/session_loader.hpp"
#include "window/model/state_file.hpp"

#include <set>

namespace framelab {

/// Whether the cap is the 60 that a screen's smooth cap replaces, unless the user has asked for it.
[[nodiscard]] bool has_usual_cap(const Settings& settings);

/// The one owner of the window's state. An action makes the next WindowState and commits it, as a step that can be
/// undone, or else changes nothing. Only playing, pausing and scrubbing happen in place.
class Workspace {
public:
    Workspace(Clock& clock, WindowRequest request);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace() {
        // What was typed or opened a moment ago belongs to it.
        messages.attempt([&] { is_open() ? poll(200ms) : void(); });
        store();
    }

    Messages messages;
    Notebook notebook;
    std::map<std::string, std::string> stamps; ///< of the files that are followed, as they were last seen

    /// False until the first run has loaded. Until then there is no playback.
    [[nodiscard]] bool is_open() const { return !state_.playbacks.empty(); }
    [[nodiscard]] const WindowState& state() const { return state_; }
    [[nodiscard]] Playback& playback() { return state_.playbacks.back(); }
    [[nodiscard]] const Playback& playback() const { return state_.playbacks.back(); }
    [[nodiscard]] const Session& session() const { return playback().session(); }
    /// It waits unchanged while Compare is open.
    [[nodiscard]] const Run& single_run() const { return state_.playbacks.front().session().edited().run(); }

    // What was asked for last, which may still be loading. The scene and the settings are the edited side's.
    [[nodiscard]] SessionDesc wanted() const;
    [[nodiscard]] const Scene& scene() const;
    [[nodiscard]] const Settings& settings() const;
    [[nodiscard]] const Arrangement& arrangement() const;
    [[nodiscard]] std::optional<Progress::Stage> loading() const { return loader_.progress(); }
    [[nodiscard]] const Monitor& monitor() const { return request_.monitor; }
    /// For a window that has moved to another screen. The cap that is running stays.
    void set_refresh_rate(std::optional<Hertz> rate) { request_.monitor.refresh = rate; }
    /// A scene's defaults, with the cap and the vsync that suit the screen.
    [[nodiscard]] Settings defaults_of(const Scene& scene) const;
    /// The settings that a scene was left with, or that it starts with.
    [[nodiscard]] Settings settings_of(const Scene& scene) const;

    /// A session that forgets the past, as one must after a change that cannot be made live.
    [[nodiscard]] SessionDesc from_the_start(SessionDesc desc) const;

    /// The one way to change the state. Each of the functions below comes to this.
    void commit(WindowState next);
    /// With another session in the place of the one that is shown, played in the same way.
    void commit(Session next);
    /// Changes the edited side: live where it can, and else by opening it again.
    void change(const Settings& settings);
    /// With two sides it opens Compare, and with one it closes it. It is committed once it has loaded.
    void open(SessionDesc desc) { start(std::move(desc), true); }
    /// Commits a state from before Compare or a lecture was opened, with the window's own settings from `room`.
    void return_to(WindowState earlier, const Settings& room);
    /// Forgets the past, and runs up to `time` again. It is a way of scrubbing, so it is no step.
    void run_again(Duration time = {}, std::optional<TimeRange> loop = {});

    /// The next change is an undo step of its own, unless the last one is still loading.
    void begin_step();
    void undo();
    void redo();

    /// Commits what has loaded within `patience`. Throws only if there is no run at all to show.
    void poll(Duration patience = {});
    /// One step of the frame loop.
    void step(Duration length);
    /// Whether it has come to the end that it was started with.
    [[nodiscard]] bool has_finished() const;
    /// For a host that cannot close: pauses there, and forgets it.
    void stay_open();

    /// A state as text, for WindowRequest::resumed.
    [[nodiscard]] std::string stored_form(const WindowState& state, std::int64_t most_frames = frames_stored) const;
    /// Writes the state file now.
    void store(std::int64_t most_frames = frames_stored);

private:
    /// What is being loaded.
    struct Pending {
        SessionDesc wanted; ///< whose settings may still be changed in ways that apply live
        SessionDesc started = wanted;
        bool is_step = true;
    };

    void start_first();
    void start(SessionDesc desc, bool is_step);
    void take(LoadedState loaded);
    void take_resumed(LoadedState loaded);
    void cancel();
    void put(WindowState state);

    Clock& clock_;
    WindowRequest request_;
    WindowState state_;
    History history_;
    SessionLoader loader_;
    std::optional<Pending> pending_;
    std::map<const Scene*, Settings> left_;                 ///< the settings that each scene was left with
    std::set<std::pair<const Scene*, std::string>> chosen_; ///< the settings that the user has set
    std::vector<std::string> notes_said_;
    std::optional<Duration> store_at_; ///< when changes are next written to the state file
};

} // namespace framelab
