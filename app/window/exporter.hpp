#pragma once

#include "engine/ui/page.hpp"
#include "window/filming.hpp"
#include "window/gallery.hpp"
#include "window/model/workspace.hpp"

namespace framelab {

/// All that leaves the window: screenshots, clips, commands and links.
class Exporter {
public:
    Exporter(Host& host, Workspace& workspace, Stage& stage, const Pages& pages, Path folder)
        : host_(host), workspace_(workspace), stage_(stage), pages_(pages), gallery_(std::move(folder)) {}

    void save_screenshot();
    [[nodiscard]] const Gallery& gallery() const { return gallery_; }
    /// If their sizes differ, the older one is scaled to fit the newer.
    void compare_last_screenshots();

    /// Saves the looped range, as the kind of clip that `ending` names.
    void film(std::string_view ending);
    void stop_filming() { filming_.reset(); }
    [[nodiscard]] std::optional<Progress::Stage> filming() const {
        return filming_ ? std::optional(filming_->progress()) : std::nullopt;
    }
    /// Draws a clip's next picture, if one is asked for.
    void poll();

    /// The command for this moment, or in a browser, the link.
    void copy_moment();
    /// Appends what is on screen to a lecture. A moment that words cannot hold becomes a screenshot beside it.
    void add_stop(const Path& lecture, std::string_view title, std::string_view caption);
    /// Hands the user a file that has been written.
    void deliver(const Path& file) { workspace_.messages.say("Saved " + host_.deliver(file)); }

    /// Whether it has held the window up since this was last asked.
    [[nodiscard]] bool take_interruption() { return std::exchange(interrupted_, false); }

private:
    /// Waits for a load, so that what was typed a moment ago is in it.
    void catch_up();
    [[nodiscard]] std::string subject() const;
    [[nodiscard]] Image screenshot();

    Host& host_;
    Workspace& workspace_;
    Stage& stage_;
    const Pages& pages_;
    Gallery gallery_;
    std::unique_ptr<Filming> filming_;
    bool interrupted_ = false;
};

} // namespace framelab
