#pragma once

#include "scenes/view.hpp"

#include <memory>
#include <optional>

namespace framelab {

/// Every scene, the default first.
[[nodiscard]] std::vector<const Scene*> all_scenes();
[[nodiscard]] const Scene& find_scene(std::string_view name);

/// Draws runs of any scene into a picture of its own, at the size in their settings.
class Painter {
public:
    explicit Painter(Renderer& renderer) : renderer_(&renderer) {}

    const gl::Target& paint(const Run& run);
    /// What was painted last.
    [[nodiscard]] const gl::Target& picture() const { return picture_.value(); }

private:
    Renderer* renderer_;
    const Scene* scene_ = nullptr;
    std::unique_ptr<View> view_;
    std::optional<gl::Target> picture_;
};

} // namespace framelab
