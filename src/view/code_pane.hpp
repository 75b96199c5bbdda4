#pragma once

#include "render/canvas.hpp"
#include "script/colouring.hpp"

namespace framelab {

/// Code that a picture shows. The window lays an editor over it.
struct CodePane {
    Box place{};
    std::string setting{}; ///< that takes edited code; empty there, it means the original
    std::string text{};
    std::string other{}; ///< the version that its lines are marked against
    Colour colour{};
};

[[nodiscard]] inline Colour colour_of(Token::Kind kind) {
    return std::array{palette::text, palette::series(4), palette::notice, palette::third, palette::muted}.at(
        static_cast<std::size_t>(kind));
}

} // namespace framelab
