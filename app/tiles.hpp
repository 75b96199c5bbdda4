#pragma once

#include "command.hpp"
#include "image/image.hpp"
#include "render/renderer.hpp"

#include <functional>

namespace framelab {

struct Tile {
    SavedRun run;
    std::string label{};
    Rect place{};
};

/// The runs that --vary asks for, laid out with a caption above each. With no --vary it is one tile and nothing else.
class Tiles {
public:
    /// Checks every value, and the sheet's size, before anything is drawn.
    explicit Tiles(const Call& call);

    [[nodiscard]] static Flag vary_flag(bool required);
    [[nodiscard]] const std::vector<Tile>& tiles() const { return tiles_; }
    [[nodiscard]] Size size() const { return size_; }
    /// The whole picture with its captions, and no tiles yet.
    [[nodiscard]] Image blank_sheet(Renderer& renderer) const;
    /// Each tile's place and label.
    [[nodiscard]] Json describe() const;

private:
    void lay_out(int columns);

    std::vector<Tile> tiles_;
    Size size_;
    int caption_height_ = 0;
    float caption_scale_ = 1;
};

} // namespace framelab
