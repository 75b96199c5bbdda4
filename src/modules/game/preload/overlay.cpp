#include "modules/game/preload/overlay.hpp"

#include "modules/game/protocol.hpp"

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <utility>
#include <vector>

namespace framelab::game {
namespace {

namespace fs = std::filesystem;

/// The overlay's own calls go through the hooks too, and must reach the files that they name.
thread_local bool is_in_overlay = false;

class Overlay {
public:
    Overlay() {
        const char* scratch = std::getenv(scratch_variable);
        scratch_ = scratch != nullptr ? scratch : "";
        tree_ = scratch_ / overlay_folder;
        while (const char* folder = std::getenv((covered_variable + std::to_string(covered_.size())).c_str())) {
            covered_.emplace_back(folder);
        }
    }

    /// Empty where the path can be used as it is.
    [[nodiscard]] fs::path redirect(const fs::path& full, Use use) const {
        // A descriptor, or the working folder, may be of a folder in the tree.
        const bool is_in_tree = is_within(full, tree_);
        const fs::path path = resolved(is_in_tree ? "/" / full.lexically_relative(tree_) : full,
                                       use == Use::read || use == Use::write || use == Use::overwrite);
        const fs::path* cover = cover_of(path);
        if (cover != nullptr && use != Use::read && use != Use::look) {
            prepare_change(*cover, path, use);
        }
        if (cover == nullptr && !is_in_tree) {
            return {};
        }
        // Removing or renaming acts on the entry in the tree, even if that is only a placeholder.
        const fs::path place =
            cover != nullptr && (use == Use::add_or_remove || use == Use::move) ? copy_of(path) : location_of(path);
        // Such an ending says that it must be a folder.
        return full.filename().empty() || full.filename() == "." ? place / full.filename() : place;
    }

private:
    [[nodiscard]] fs::path copy_of(const fs::path& path) const { return tree_ / path.relative_path(); }

    static bool is_placeholder(const fs::path& copy) {
        std::error_code missing;
        return symlink_status(copy, missing).permissions() == placeholder_mode;
    }

    [[nodiscard]] const fs::path* cover_of(const fs::path& path) const {
        const auto found = std::ranges::find_if(covered_, [&](const fs::path& each) { return is_within(path, each); });
        return found == covered_.end() || is_within(path, scratch_) ? nullptr : &*found;
    }

    /// Where the file that the game knows by this path is now.
    [[nodiscard]] fs::path location_of(const fs::path& path) const {
        const fs::path* cover = cover_of(path);
        for (fs::path part = path; cover != nullptr && !is_placeholder(copy_of(part)); part = part.parent_path()) {
            if (part == *cover) {
                return copy_of(path);
            }
        }
        return path;
    }

    /// Whether it is a link of the user's that leads out of the covered folders. That counts as what it leads to.
    [[nodiscard]] bool leads_out(const fs::path& link) const {
        std::error_code failed;
        return cover_of(link) != nullptr && cover_of(canonical(link, failed)) == nullptr && !failed;
    }

    /// Without links and dots, as the game sees the files. A link must not lead a write around the overlay.
    [[nodiscard]] fs::path resolved(const fs::path& path, bool follows_last, int links_left = 40) const {
        fs::path result = "/";
        const fs::path parts = path.relative_path();
        for (auto part = parts.begin(); part != parts.end(); ++part) {
            result = *part == ".." ? result.parent_path() : part->empty() || *part == "." ? result : result / *part;
            std::error_code no_link;
            const fs::path place = location_of(result);
            const fs::path target = read_symlink(place, no_link);
            if (!no_link && !leads_out(place) && links_left > 0 && (follows_last || std::next(part) != parts.end())) {
                result = resolved(result.parent_path() / target, true, links_left - 1);
            }
        }
        return result;
    }

    void prepare_change(const fs::path& cover, const fs::path& path, Use use) const {
        // The game may have several threads and processes.
        const int lock = open(tree_.c_str(), O_RDONLY | O_CLOEXEC);
        flock(lock, LOCK_EX);
        fs::path folder = cover;
        for (const fs::path& part : path.lexically_relative(cover)) {
            fill(folder, Use::write);
            folder /= part;
        }
        fill(path, use);
        flock(lock, LOCK_UN);
        close(lock);
    }

    /// Turns a placeholder into the game's own copy. That of a folder holds a placeholder for each entry.
    void fill(const fs::path& path, Use use) const {
        const fs::path copy = copy_of(path);
        std::error_code failed;
        if (is_placeholder(copy) && is_directory(path, failed)) {
            for (fs::directory_iterator entry(path, failed), end; entry != end; entry.increment(failed)) {
                add_placeholder(*entry);
            }
            permissions(copy, fs::perms::owner_all, failed);
        } else if (is_placeholder(copy) && use != Use::add_or_remove && is_regular_file(path, failed)) {
            // If this fails, the game has a damaged copy. The user's file must not take its place.
            if (use != Use::overwrite) {
                copy_file(path, copy, fs::copy_options::overwrite_existing, failed);
            }
            permissions(copy, status(path, failed).permissions() & fs::perms::all, failed);
        }
        // A placeholder stands for the file of its own path, so none may move.
        if (use == Use::move && is_directory(symlink_status(copy, failed))) {
            for (fs::directory_iterator entry(copy, failed), end; entry != end; entry.increment(failed)) {
                fill(path / entry->path().filename(), use);
            }
        }
    }

    void add_placeholder(const fs::directory_entry& original) const {
        const fs::path copy = copy_of(original);
        std::error_code failed;
        if (original.is_symlink(failed) && !leads_out(original)) {
            copy_symlink(original, copy, failed);
            return;
        }
        if (original.is_directory(failed)) {
            create_directory(copy, failed);
        } else {
            close(creat(copy.c_str(), 0));
        }
        permissions(copy, placeholder_mode, failed);
    }

    fs::path scratch_;
    fs::path tree_;
    std::vector<fs::path> covered_;
};

/// Allocators read such files as they start, so this must not allocate.
bool is_of_the_kernel(std::string_view path) {
    return path.starts_with("/proc/") || path.starts_with("/sys/") ||
           (path.starts_with("/dev/") && !path.starts_with("/dev/shm/"));
}

} // namespace

Overlaid::Overlaid(const char* path, Use use) : Overlaid(AT_FDCWD, path, use) {}

Overlaid::Overlaid(int folder, const char* path, Use use) : given_(path) {
    if (path == nullptr || (*path == 0 && (use != Use::write || folder == AT_FDCWD)) || is_of_the_kernel(path) ||
        std::exchange(is_in_overlay, true)) {
        return;
    }
    const int errno_before = errno;
    static const Overlay& overlay = *new Overlay; // It is still needed while the game's statics are destroyed.
    std::error_code failed;
    const fs::path base = *path == '/'         ? "/"
                          : folder == AT_FDCWD ? fs::current_path(failed)
                                               : fs::read_symlink("/proc/self/fd/" + std::to_string(folder), failed);
    if (base.is_absolute()) {
        redirected_ = overlay.redirect(*path == 0 ? base : base / path, use);
    }
    errno = errno_before;
    is_in_overlay = false;
}

} // namespace framelab::game
