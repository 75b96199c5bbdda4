// Compiled in place of dof/tiled/, where that folder has been deleted.

#include "demo/dof/post_pass.hpp"

std::unique_ptr<framelab::PostPass> framelab::make_tiled_pass(Renderer& /*renderer*/) {
    return nullptr;
}
