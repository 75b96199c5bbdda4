// The owner of the window's state, through which every action goes.
#pragma once

#include "catalog.hpp"
#include "engine/session/window_model.hpp"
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
class Workspace final : public WindowModel {
public:
    Workspace(Clock& clock, WindowRequest request);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace() override {
        // What was typed or opened a moment ago belongs to it.
        messages.attempt([&] { is_open() ? poll(200ms) : void(); });
        store();
    }

    Messages messages;
    Notebook notebook;

    [[nodiscard]] const Catalog& catalog() const override { return app_catalog(); }
    [[nodiscard]] const WindowState& state() const { return state_; }
    [[nodiscard]] std::span<const Playback> playbacks() const override { return state_.playbacks; }
    [[nodiscard]] Playback& playback() { return state_.playbacks.back(); }
    [[nodiscard]] const Playback& playback() const { return state_.playbacks.back(); }

    [[nodiscard]] SessionDesc wanted() const override;
    [[nodiscard]] const Scene& scene() const override;
    [[nodiscard]] const Settings& settings() const override;
    [[nodiscard]] std::size_t editable_panes() const override;
    [[nodiscard]] const Arrangement& arrangement() const;
    [[nodiscard]] std::optional<Progress::Stage> loading() const { return loader_.progress(); }
    [[nodiscard]] const Monitor& monitor() const { return request_.monitor; }
    /// Notes that the window has moved to another screen. The cap that is running stays.
    void set_refresh_rate(std::optional<Hertz> rate) { request_.monitor.refresh = rate; }
    [[nodiscard]] Settings defaults_of(const Scene& scene) const override;
    [[nodiscard]] Settings settings_of(const Scene& scene) const override;
    [[nodiscard]] SessionDesc from_the_start(SessionDesc desc) const override;
    /// What is open, at its first frame, and without the presses that were made while it played.
    [[nodiscard]] SessionDesc restarted() const;

    /// The one way to change the state. Each of the functions below comes to this.
    void commit(WindowState next);
    /// Commits the state with another session in the place of the one that is shown, played in the same way.
    void commit(Session next);
    void change(const Settings& settings) override;
    void change_by_typing(const Settings& settings) override;
    void arrange(const Arrangement& arrangement) override;
    void open(SessionDesc desc) override { start(std::move(desc), true); }
    /// Commits a state from before Compare or a lecture was opened, with the window's own settings from `room`.
    void return_to(WindowState earlier, const Settings& room);
    void run_again(Duration time, std::optional<TimeRange> loop) override;
    void set_paused(bool paused) override { playback().set_paused(paused); }

    void begin_step() override;
    void undo();
    void redo();

    /// Commits what has loaded within `patience`. Throws only if there is no run at all to show.
    void poll(Duration patience = {});
    /// One step of the frame loop.
    void step(Duration length);
    /// Whether it has come to the end that it was started with.
    [[nodiscard]] bool has_finished() const;
    /// Pauses at the finish and forgets it, for a host that cannot close.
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
