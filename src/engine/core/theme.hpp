#pragma once

namespace framelab {

enum class Theme { dark, light };

} // namespace framelab
