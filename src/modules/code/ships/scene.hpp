// The settings of `ships`, the scene that runs a lesson's code at several frame rates.
#pragma once

#include "engine/run/scene.hpp"

namespace framelab::code::ships {

struct Options {
    std::size_t lesson = 0; ///< one past the last is the user's own
    std::vector<Hertz> lanes;
    bool is_exercise = false;
    bool shows_cure = false;
    std::size_t hints_shown = 0;
    std::string judged;
    double tolerance = 1;
    std::vector<std::string> hints;
    std::string code_file;
    std::string cure_file;
    std::string code;
    std::string cure;
    std::string code_fallback;
    std::string cure_fallback;
    std::string code_saved;
    std::string cure_saved;
};

[[nodiscard]] Scene describe();
[[nodiscard]] std::unique_ptr<View> make_view(Renderer& renderer);

} // namespace framelab::code::ships
