#pragma once

#include "engine/ui/page.hpp"

namespace framelab::logs {

/// What the panel shows while a frame log is open.
void draw_log_panel(PageContext& window, Settings& settings);
/// The buttons that open one.
void draw_log_offer(PageContext& window);
void ask_for_log(PageContext& window);

} // namespace framelab::logs
