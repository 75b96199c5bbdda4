#pragma once

#include "engine/render/axis.hpp"
#include "engine/session/window_model.hpp"
#include "engine/ui/host.hpp"
#include "engine/view/view.hpp"

// How a module adds to the window: the window calls a Page, and the page calls back through a PageContext.

namespace framelab {

struct FileQuestion {
    std::string title{};
    std::vector<std::string> extensions{}; ///< with none, it lists every file
    bool saves = false; ///< so a name gains the first extension, and replacing a file must be confirmed
    Path folder{};      ///< to start in; by default, the last one
};

/// What a page may ask of the window around it.
class PageContext {
public:
    PageContext(Host& on, WindowModel& state, Renderer& drawing) : host(on), model(state), renderer(drawing) {}
    virtual ~PageContext() = default;

    Host& host;
    WindowModel& model;
    Renderer& renderer;

    /// Runs an action once all controls have been drawn, so that nothing changes under them.
    virtual void later(std::function<void()> action) = 0;
    virtual void ask_for_file(FileQuestion question, std::function<void(const Path&)> then) = 0;
    /// An unused name in the folder for screenshots.
    [[nodiscard]] virtual Path free_name(std::string_view subject, std::string_view ending) const = 0;
    /// Hands the user a file that has been written.
    virtual void deliver(const Path& file) = 0;

    /// The picture of the open session; none until that has been drawn.
    [[nodiscard]] virtual const gl::Target* picture() const = 0;
    [[nodiscard]] virtual const View& view() = 0;
    /// Asks for a new picture, for a change to the picture that the model does not show.
    virtual void redraw() = 0;
};

/// A module's part of the window. It overrides what it has a use for.
class Page {
public:
    /// The places in the panel that a page can add to.
    enum class Slot { above_settings, below_settings, more };

    virtual ~Page() = default;

    /// Sees an event before the window's shortcuts do. True if it has used it.
    virtual bool take(const Event& /*event*/) { return false; }
    /// The name and the help of each key that it takes, for the list of keys.
    [[nodiscard]] virtual Assignments keys() const { return {}; }
    /// Called once in each tick of the frame loop.
    virtual void poll() {}
    virtual void add_controls(Slot /*slot*/, Settings& /*settings*/) {}
    /// Takes the mouse before the scene does. The picture lies at `place` in the window.
    virtual void draw_over_picture(Rect /*place*/) {}
    /// The timeline's lanes, while each side plays a trace.
    virtual void draw_trace_lanes(Canvas& /*canvas*/, Box /*box*/, const Axis& /*seconds*/) {}

    /// Whether it takes the place of the picture and the timeline now. Only then are the next two called.
    [[nodiscard]] virtual bool is_in_front() const { return false; }
    /// `swiped` is how far a finger has moved it.
    virtual void draw(Rect /*place*/, float /*swiped*/) {}
    /// Its picture, and the subject for that file's name.
    [[nodiscard]] virtual std::pair<Image, std::string> screenshot() const { return {}; }
};

using Pages = std::vector<std::unique_ptr<Page>>;

/// Makes a page of one type, for Module::make_page.
template <typename Concrete>
[[nodiscard]] std::unique_ptr<Page> make_page(PageContext& context) {
    return std::make_unique<Concrete>(context);
}

[[nodiscard]] inline Page* page_in_front(const Pages& pages) {
    const auto found = std::ranges::find_if(pages, &Page::is_in_front);
    return found != pages.end() ? found->get() : nullptr;
}

} // namespace framelab
