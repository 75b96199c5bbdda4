#pragma once

#include "window/comparison.hpp"
#include "window/filming.hpp"
#include "window/gallery.hpp"
#include "window/host.hpp"
#include "window/model/messages.hpp"
#include "window/model/request.hpp"
#include "window/model/tour.hpp"
#include "window/solo.hpp"

namespace framelab {

/// What is open in the window, and everything that a control, a key or a drop can do to it.
class Workspace {
public:
    Workspace(Host& host, Renderer& renderer, WindowRequest request);

    /// False until the first run has loaded. Until then only `poll`, `loading`, `messages` and `close` may be used.
    [[nodiscard]] bool is_open() const { return is_open_; }
    [[nodiscard]] Player& player() { return comparison_ ? static_cast<Player&>(*comparison_) : solo_; }
    [[nodiscard]] Comparison* comparison() { return comparison_.get(); }
    [[nodiscard]] const Run& solo_run() const { return solo_.run(); }
    /// The run that the panel edits, or beside a file, the one that Compare was opened from.
    [[nodiscard]] const Track& track();
    [[nodiscard]] Messages& messages() { return messages_; }
    [[nodiscard]] const Gallery& gallery() const { return gallery_; }
    [[nodiscard]] const Tour& tour() const { return tour_; }
    [[nodiscard]] const Tour::Stop& present_stop() {
        return tour_.stops()[tour_.stop_at(track().scene(), track().settings())];
    }
    [[nodiscard]] std::optional<Progress::Stage> loading();
    /// When the latest frame began.
    [[nodiscard]] Duration latest_time();
    [[nodiscard]] bool is_paused() const { return paused_; }
    [[nodiscard]] bool is_filming() const { return filming_ != nullptr; }
    [[nodiscard]] const std::optional<TimeRange>& looped() const { return looped_; }

    // For the frame loop.

    /// Takes over what has been made in the background. Throws only if the first run fails, with none to fall back on.
    void poll();
    [[nodiscard]] bool has_finished();
    [[nodiscard]] std::optional<Duration> planned_length();
    [[nodiscard]] Pacer::Options pacing();
    [[nodiscard]] PlayOptions play_options() { return track().settings().as<PlayOptions>(); }
    void step(Duration length);
    /// Whether time has passed that must not count as a frame, since this was last asked.
    [[nodiscard]] bool take_interruption() { return std::exchange(interrupted_, false); }
    [[nodiscard]] bool needs_paint(Size area);
    void paint(Size area);

    // Settings.

    void edit(const Settings& settings);
    void type_code(const std::string& setting, const std::string& text);
    void handle(const Input& input);
    void choose_scene(const Scene& scene);
    /// With no preset, the scene's defaults.
    void choose_preset(const Preset* preset);
    void walk_tour(int stops);
    void reset_view();

    // Time.

    void toggle_pause();
    /// These pause.
    void step_forward();
    void step_back();
    void seek(Duration time);
    /// Forgets the past, and runs again up to `time`.
    void run_again(Duration time = {});
    void loop(std::optional<TimeRange> range);
    void hitch_now() { player().hitch_now(); }

    // Files and Compare.

    /// Opens a dropped file as whatever it is.
    void open_file(const Path& path);
    void compare_file(std::size_t side, const Path& path);
    void compare_last_screenshots();
    void toggle_compare();
    /// For a change to how Compare shows its sides.
    void change_panes(const std::function<void(CompareView&)>& change);
    void save_screenshot();
    /// Saves the looped range, as the kind of clip that `ending` names.
    void film(std::string_view ending);
    void stop_filming() { filming_.reset(); }
    void copy_command();
    /// The words of `framelab show` for what is on screen; in Compare, for the side that is edited.
    [[nodiscard]] std::string present_words();
    void close() { closed_ = true; }
    /// For a host that cannot close: pauses at the finish, and forgets it.
    void stay_open();

private:
    void finish_opening();
    void open(const Scene& scene, const Settings& settings);
    void restore(const std::vector<SavedRun>& saved_runs);
    void open_picture(const Path& path);
    void load_saved_files();
    void give(const Scene& scene, const Setting& row, const Path& path);
    [[nodiscard]] Settings with_windows_own(Settings settings);
    [[nodiscard]] std::unique_ptr<Comparison> make_comparison();
    [[nodiscard]] std::string subject() const { return comparison_ ? "compare" : solo_.run().scene().name; }
    /// Something other than a step has changed what is shown.
    void disturb() { stale_ = interrupted_ = true; }

    Host* host_;
    Renderer* renderer_;
    WindowRequest request_;
    Messages messages_;
    Gallery gallery_;
    Tour tour_;
    AssetStore store_;
    Solo solo_;
    std::unique_ptr<Comparison> comparison_;
    std::unique_ptr<Filming> filming_;
    std::map<const Scene*, Settings> left_; ///< the settings that each scene was left with
    std::vector<std::string> notes_said_;
    std::map<std::string, std::string> watched_; ///< the state of each file that is loaded again when it is saved
    std::optional<TimeRange> looped_;
    Size area_{640, 480};
    bool is_open_ = false;
    bool closed_ = false;
    bool paused_ = false;
    bool hidden_ = false;
    bool stale_ = true;
    bool interrupted_ = true;
};

} // namespace framelab
