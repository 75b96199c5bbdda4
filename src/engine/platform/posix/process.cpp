#include "engine/core/text.hpp"
#include "engine/platform/console.hpp"
#include "engine/platform/huge_pages.hpp"

#include <sys/mman.h>

#include <algorithm>
#include <memory>

namespace framelab {

std::vector<std::string> start_console(int count, char** words) {
    return {words + 1, words + count};
}

void leave_own_console() {}

void show_fatal_error(const std::string& /*message*/) {}

std::string command_for_shell(const std::vector<std::string>& words) {
    std::vector<std::string> quoted(words.size());
    std::ranges::transform(words, quoted.begin(), shell_quoted);
    return join(quoted, " ");
}

void ask_for_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
    if (bytes >= huge_page && std::align(4096, 1, memory, bytes) != nullptr) {
        madvise(memory, bytes, MADV_HUGEPAGE);
    }
#endif
}

} // namespace framelab
