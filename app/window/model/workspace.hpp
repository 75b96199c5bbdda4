#pragma once

#include "window/model/history.hpp"
#include "window/model/messages.hpp"
#include "window/model/opener.hpp"
#include "window/model/request.hpp"
#include "window/model/state_file.hpp"

namespace framelab {

/// Whether the cap is the 60 that a screen's smooth cap replaces, unless the user has asked for it.
[[nodiscard]] bool has_usual_cap(const Settings& settings);

/// The one owner of the window's state. Settings change only through `change` and `open`, and each of those either
/// commits whole, as a step that can be undone, or changes nothing.
class Workspace {
public:
    Workspace(Clock& clock, WindowRequest request);
    Workspace(const Workspace&) = delete;
    Workspace& operator=(const Workspace&) = delete;
    ~Workspace() { store(); }

    Messages messages;
    std::optional<OpenLecture> lecture;
    bool presenting = false;
    Notebook notebook;
    std::map<std::string, std::string> stamps; ///< of the files that are followed, as they were last seen

    /// False until the first run has loaded. Until then there is no playback.
    [[nodiscard]] bool is_open() const { return single_.has_value(); }
    /// The comparison while Compare is open, and else the single run.
    [[nodiscard]] Playback& playback() { return compared_ ? *compared_ : single_.value(); }
    [[nodiscard]] const Playback& playback() const { return compared_ ? *compared_ : single_.value(); }
    [[nodiscard]] const Session& session() const { return playback().session(); }
    /// It waits unchanged while Compare is open.
    [[nodiscard]] const Run& single_run() const { return single_.value().session().edited().run(); }

    // What was asked for last, which may still be loading. The scene and the settings are the edited side's.
    [[nodiscard]] Opening wanted() const;
    [[nodiscard]] const Scene& scene() const;
    [[nodiscard]] const Settings& settings() const;
    [[nodiscard]] const Arrangement& arrangement() const;
    [[nodiscard]] std::optional<Progress::Stage> loading() const { return opener_.progress(); }
    [[nodiscard]] const Monitor& monitor() const { return request_.monitor; }
    /// For a window that has moved to another screen. The cap that is running stays.
    void set_refresh_rate(std::optional<Hertz> rate) { request_.monitor.refresh = rate; }
    /// A scene's defaults, with the cap and the vsync that suit the screen.
    [[nodiscard]] Settings defaults_of(const Scene& scene) const;
    /// The settings that a scene was left with, or that it starts with.
    [[nodiscard]] Settings settings_of(const Scene& scene) const;

    /// An opening that forgets the past, as one must after a change that cannot be made live.
    [[nodiscard]] Opening from_the_start(Opening opening) const;

    /// Changes the edited side: live where it can, and else by opening it again.
    void change(const Settings& settings);
    /// With two sides it opens Compare, and with one it closes it.
    void open(Opening opening);
    /// Forgets the past, and runs up to `time` again.
    void run_again(Duration time = {}, std::optional<TimeRange> loop = {});
    void close_compare();
    void arrange(const Arrangement& arrangement);
    void hitch_now();

    /// The next change is an undo step of its own.
    void begin_step();
    void travel(History::Direction direction);

    /// Commits an opening that is ready within `patience`. Throws only if there is no run at all to show.
    void poll(Duration patience = {});
    /// One step of the frame loop.
    void step(Duration length);
    /// Whether it has come to the end that it was started with.
    [[nodiscard]] bool has_finished() const;
    /// For a host that cannot close: pauses there, and forgets it.
    void stay_open();

private:
    [[nodiscard]] History& history() { return compared_ ? compared_history_ : single_history_; }
    /// Gives the first runs the screen's cap and vsync, where the user has not chosen them.
    void suit_screen(Opening& first, const std::set<std::string>& stored_unchosen);
    void start(Opening opening, bool is_edit);
    void commit(const Opening& opening, Opened opened);
    void apply_live(const Opening& opening);
    /// From `opening` back to what there is now.
    [[nodiscard]] static History::Step way_back(const Playback& now, const Opening& opening);

    void store();

    Clock& clock_;
    WindowRequest request_;
    std::optional<Playback> single_;
    std::optional<Playback> compared_;
    History single_history_;
    History compared_history_;
    Opener opener_;
    bool opening_is_an_edit_ = false;
    std::map<const Scene*, Settings> left_;                 ///< the settings that each scene was left with
    std::set<std::pair<const Scene*, std::string>> chosen_; ///< the settings that the user has set
    std::vector<std::string> notes_said_;
    std::optional<Duration> store_at_; ///< when changes are next written to the state file
};

} // namespace framelab
