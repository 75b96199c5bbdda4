#pragma once

#include "view/code_pane.hpp"

namespace framelab::ships {

/// As many of its lines as there is room for.
void draw_code(Canvas& canvas, const CodePane& pane);

} // namespace framelab::ships
