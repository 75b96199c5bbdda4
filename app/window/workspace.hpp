#pragma once

#include "window/comparison.hpp"
#include "window/solo.hpp"

#include <deque>
#include <functional>
#include <memory>

namespace framelab {

/// One picture drawn, for the plots.
struct FrameRecord {
    Duration length{}; ///< since the one before
    Duration work{};
    Duration swap{};
    std::int64_t steps = 1;
    std::vector<float> plotted{};
};

struct Message {
    std::string text;
    bool is_error = false;
    Duration until{};
};

struct Thumbnail {
    Path path;
    gl::Texture texture;
};

/// What the window holds, and everything that the panel, a key or a drop can do to it.
class Workspace {
public:
    Workspace(Renderer& renderer, Path shots_folder)
        : renderer_(&renderer), shots_folder_(std::move(shots_folder)), solo_(store_, renderer) {}

    [[nodiscard]] Stage& stage() { return comparison_ ? static_cast<Stage&>(*comparison_) : solo_; }
    [[nodiscard]] Solo& solo() { return solo_; }
    [[nodiscard]] Comparison* comparison() { return comparison_.get(); }

    /// Runs an action, and turns its failure into a message: the scene keeps running.
    void attempt(const std::function<void()>& action);
    void say(std::string text, bool is_error = false);
    void poll();
    const gl::Target& paint(Size area);
    void record(FrameRecord frame);

    void edit(const Settings& settings);
    void handle(const Input& input);
    void choose_scene(const Scene& scene);
    /// With no preset, the scene's defaults.
    void choose_preset(const Preset* preset);
    void restore(const std::vector<Recipe>& recipes);
    /// Opens a dropped file as whatever it is.
    void open_file(const Path& path);
    void compare_file(std::size_t side, const Path& path);
    void toggle_compare();
    void toggle_pause();
    void step_once();
    void play_from(Duration time);
    void reset_view();
    void save_screenshot();
    void copy_command();

    bool paused = false;
    bool panel_shown = true;
    bool keys_shown = false;
    bool picture_stale = true;
    bool needs_new_base = true; ///< time has passed that must not count as a frame
    std::deque<FrameRecord> records;
    std::deque<Message> messages;
    std::deque<Thumbnail> thumbnails;

private:
    [[nodiscard]] bool give_to_setting(const Scene& scene, const Path& path);
    [[nodiscard]] Settings fresh_settings(const Scene& scene);
    void open_picture(const Path& path);

    Renderer* renderer_;
    Path shots_folder_;
    Size area_{640, 480};
    AssetStore store_;
    Solo solo_;
    std::unique_ptr<Comparison> comparison_;
    std::vector<std::string> notes_said_;
};

} // namespace framelab
