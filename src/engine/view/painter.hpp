#pragma once

#include "engine/view/view.hpp"

namespace framelab {

/// Draws runs of any scene into a picture of its own, at the size in their settings.
class Painter {
public:
    explicit Painter(Renderer& renderer) : renderer_(&renderer) {}

    /// The view of a scene, which is opened if the last one was another.
    View& view_of(const Scene& scene);
    const gl::Target& paint(const Run& run, Occasion occasion = {});
    /// What was painted last, if anything was.
    [[nodiscard]] const gl::Target* picture() const { return picture_ ? &*picture_ : nullptr; }
    /// The figures of the frame that the picture shows, for the run that was painted last.
    [[nodiscard]] std::vector<Figure> figures(const Run& run, Occasion occasion);
    [[nodiscard]] Reading reading(const Run& run, Occasion occasion);
    [[nodiscard]] bool has_painted(const Scene& scene) const { return painted_ == &scene; }
    [[nodiscard]] bool shows_diagram() const { return view_ && view_->is_diagram(); }
    [[nodiscard]] bool is_preview() const { return view_ && view_->is_preview(); }

private:
    /// Draws the scene at the occasion's render scale.
    void draw_scene(const Run& run, const gl::Target& picture, Occasion occasion);
    /// Draws each strip of a refresh as its frame had it.
    void draw_strips(const std::vector<Strip>& strips, const std::vector<Run>& frames, Occasion occasion);

    Renderer* renderer_;
    std::optional<gl::Target> strip_;
    std::optional<gl::Target> scaled_;
    const Scene* scene_ = nullptr; ///< of the view
    const Scene* painted_ = nullptr;
    std::unique_ptr<View> view_;
    std::optional<gl::Target> picture_;
};

} // namespace framelab
