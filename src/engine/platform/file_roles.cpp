#include "engine/platform/file_roles.hpp"

#include "engine/core/error.hpp"
#include "engine/platform/input_file.hpp"

#include <algorithm>
#include <mutex>
#include <set>

namespace framelab {
namespace {

std::mutex roles_mutex;
std::set<Path> input_paths;
std::set<Path> output_paths;

/// A pipe or a device may serve twice, since writing to it replaces nothing.
bool is_same_file(const Path& a, const Path& b) {
    std::error_code ignored;
    return exists(a, ignored) ? is_regular_file(a, ignored) && equivalent(a, b, ignored)
                              : weakly_canonical(a, ignored) == weakly_canonical(b, ignored) && !ignored;
}

bool is_among(const Path& file, const std::set<Path>& others) {
    return std::any_of(others.begin(), others.end(), [&](const Path& other) { return is_same_file(file, other); });
}

Path full_path(const Path& file) {
    std::error_code ignored;
    return absolute(file, ignored);
}

} // namespace

void note_input(const Path& file) {
    const std::lock_guard lock(roles_mutex);
    if (is_among(full_path(file), output_paths)) {
        fail("an output would replace {}, which is also an input; write to another name", file.filename().string());
    }
    input_paths.insert(full_path(file));
}

void forget_input(const Path& file) {
    const std::lock_guard lock(roles_mutex);
    std::erase_if(input_paths, [&](const Path& input) { return is_same_file(full_path(file), input); });
}

void check_not_input(const Path& file) {
    const std::lock_guard lock(roles_mutex);
    if (is_among(full_path(file), input_paths)) {
        fail("{}: is also an input, and would be lost; write to another name", file.string());
    }
}

void claim_output(const Path& file) {
    check_not_input(file);
    const std::lock_guard lock(roles_mutex);
    if (is_among(full_path(file), output_paths)) {
        fail("{}: is given for two outputs; give each its own name", file.string());
    }
    output_paths.insert(full_path(file));
}

} // namespace framelab
