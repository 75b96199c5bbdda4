#pragma once

#include <string>

// A copy-on-write overlay, which keeps the game from changing the user's folders.
//
// The scratch folder has a tree with the same paths. An empty placeholder in it stands for the user's file or folder,
// and is filled only when the game changes that. So the game sees its own changes, and nothing else is copied.
//
//     saves/              ◄── overlay/…/saves/          filled, when best.txt was opened for writing
//       best.txt                best.txt                the game's own copy
//       replay.bin      ◄──     replay.bin              a placeholder
//     music/            ◄── overlay/…/music/            a placeholder

namespace framelab::game {

/// What a call does with a path. All but `look`, `add_or_remove` and `move` follow a link at its end.
enum class Use { read, look, write, overwrite, add_or_remove, move };

/// The path to hand to the system in place of the game's. `folder` is a descriptor, as for openat.
/// To write to an empty path is to write to the descriptor's own file.
class Overlaid {
public:
    Overlaid(const char* path, Use use);
    Overlaid(int folder, const char* path, Use use);

    [[nodiscard]] bool is_redirected() const { return !redirected_.empty(); }
    operator const char*() const { return redirected_.empty() ? given_ : redirected_.c_str(); }

private:
    const char* given_;
    std::string redirected_;
};

} // namespace framelab::game
