// The tiles of a sheet or a clip: one run for each value that --vary gives.
#pragma once

#include "engine/cli/command.hpp"
#include "engine/render/sheet.hpp"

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
    [[nodiscard]] Size size() const { return sheet_.size(); }
    /// The whole picture with its captions, and no tiles yet.
    [[nodiscard]] Image blank_sheet(Renderer& renderer) const { return sheet_.blank(renderer); }
    /// Each tile's place and label.
    [[nodiscard]] Json describe() const;

private:
    void lay_out(int columns);

    std::vector<Tile> tiles_;
    Sheet sheet_;
};

} // namespace framelab
