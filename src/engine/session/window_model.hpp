#pragma once

#include "engine/session/playback.hpp"
#include "engine/session/session_desc.hpp"

namespace framelab {

/// The window's state, as far as a module may read and change it. It knows nothing of ImGui or OpenGL.
class WindowModel {
public:
    virtual ~WindowModel() = default;

    std::map<std::string, std::string> stamps; ///< of the files that are followed, as they were last seen

    [[nodiscard]] virtual const Catalog& catalog() const = 0;
    /// The last is shown, and the others wait for it to be closed. There are none until the first run has loaded.
    [[nodiscard]] virtual std::span<const Playback> playbacks() const = 0;
    [[nodiscard]] bool is_open() const { return !playbacks().empty(); }
    [[nodiscard]] const Session& session() const { return playbacks().back().session(); }
    /// This run waits unchanged while Compare is open.
    [[nodiscard]] const Run& single_run() const { return playbacks().front().session().edited().run(); }

    // What was asked for last, which may still be loading. The scene and the settings are the edited side's.
    [[nodiscard]] virtual SessionDesc wanted() const = 0;
    [[nodiscard]] virtual const Scene& scene() const = 0;
    [[nodiscard]] virtual const Settings& settings() const = 0;
    /// How many panes of code can be typed into now. There are none in Compare, or while another lesson is loading.
    [[nodiscard]] virtual std::size_t editable_panes() const = 0;
    /// A scene's defaults, with the cap and the vsync that suit the screen.
    [[nodiscard]] virtual Settings defaults_of(const Scene& scene) const = 0;
    /// The settings that a scene was left with, or that it starts with.
    [[nodiscard]] virtual Settings settings_of(const Scene& scene) const = 0;
    /// The same session without its past, as it must be after a change that cannot be made live.
    [[nodiscard]] virtual SessionDesc from_the_start(SessionDesc desc) const = 0;

    /// The next change is an undo step of its own, unless the last one is still loading.
    virtual void begin_step() = 0;
    /// Changes the edited side: live where it can, and else by loading it again.
    virtual void change(const Settings& settings) = 0;
    /// The same for code that was typed, which is also kept where undo cannot lose it.
    virtual void change_by_typing(const Settings& settings) = 0;
    virtual void arrange(const Arrangement& arrangement) = 0;
    /// With two sides it opens Compare, and with one it closes it. It is committed once it has loaded.
    virtual void open(SessionDesc desc) = 0;
    /// Forgets the past, and runs up to `time` again. It is a way of scrubbing, so it is no step.
    virtual void run_again(Duration time, std::optional<TimeRange> loop) = 0;
    virtual void set_paused(bool paused) = 0;
};

} // namespace framelab
