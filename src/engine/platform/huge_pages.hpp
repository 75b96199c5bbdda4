// Asking the system for huge pages, which make a large array faster to fill.
#pragma once

#include <cstddef>

namespace framelab {

constexpr std::size_t huge_page = 2 << 20;

/// Fresh memory in huge pages takes far fewer faults to fill. Does nothing where the system has none to offer.
void ask_for_huge_pages(void* memory, std::size_t bytes);

} // namespace framelab
