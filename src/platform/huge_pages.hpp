#pragma once

#include <sys/mman.h>

#include <cstddef>

namespace framelab {

constexpr std::size_t huge_page = 2 << 20;

/// Fresh memory in huge pages takes far fewer faults to fill.
inline void ask_for_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (bytes >= huge_page) {
        madvise(memory, bytes, MADV_HUGEPAGE);
    }
#endif
}

} // namespace framelab
