// The colour themes of pictures and of the window.
#pragma once

namespace framelab {

enum class Theme { dark, light };

} // namespace framelab
