// A focus stack: pictures of a still scene, focused at even steps from near to far.
//
//     0       1/n      2/n             1
//     ▣────────▣───┬────▣──── ··· ─────▣
//                focus
//
// Taking a picture from it costs a software renderer a tenth of what blurring does, so the window's moving pictures
// come from it. Paused pictures and files never do.
#pragma once

#include "demo/dof/post_pass.hpp"
#include "engine/view/view.hpp"

namespace framelab {

class FocusStack {
public:
    /// Draws the still scene, blurred as the options say.
    using DrawLevel = std::function<void(const PassOptions&, const gl::Target&)>;

    /// What a focus between two levels gets. A copy of the nearer is several times quicker than a blend of both.
    enum class Between { blend, nearer };

    FocusStack(Renderer& renderer, Between between);

    /// Forgets the levels, because the scene has changed.
    void clear() {
        held_.reset();
        levels_.clear();
    }
    /// Fills `picture` from the stack, and gives the lens that it shows; none if the caller must blur it. While the
    /// scene keeps changing, levels would be wasted. Once it stands still, each picture adds at most one, so that none
    /// takes long.
    [[nodiscard]] std::optional<Lens> draw(const PassOptions& options, bool focus_swings, Occasion occasion,
                                           const DrawLevel& draw_level, const gl::Target& picture);

private:
    Renderer& renderer_;
    Between between_;
    const gl::Program& blend_;
    bool on_software_ = gl::is_software_renderer();
    std::optional<std::tuple<PassOptions, std::size_t, Size>> held_; ///< what the levels were made for
    std::vector<std::optional<gl::Target>> levels_;
};

} // namespace framelab
