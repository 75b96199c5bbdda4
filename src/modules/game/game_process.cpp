#include "modules/game/game_process.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/clock.hpp"
#include "engine/platform/signals.hpp"
#include "engine/platform/system_files.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <map>
#include <set>

namespace framelab::game {
namespace {

constexpr std::string_view library_name = "libframelab_preload.so";
constexpr std::size_t output_kept = 1000;

Descriptor open_library() {
    const Path beside = std::filesystem::read_symlink("/proc/self/exe").parent_path();
    for (const Path& folder : {beside, beside / "../lib/framelab"}) {
        if (Descriptor library = open_file(folder / library_name, Access::read); library.is_open()) {
            return library;
        }
    }
    fail("game needs {}, beside framelab or in ../lib/framelab", library_name);
}

/// A short name with no spaces, as LD_PRELOAD and a socket's address need.
std::string name_of(const Descriptor& file) {
    return fmt::format("/proc/{}/fd/{}", getpid(), file.get());
}

using Environment = std::map<std::string, std::string>;

/// Ours, without the ways to the user's desktop, speakers and files.
Environment private_environment(const PrivateScreen& screen, const Path& folder) {
    Environment all;
    for (char** entry = environ; *entry != nullptr; ++entry) {
        const std::string text = *entry;
        all[text.substr(0, text.find('='))] = text.substr(text.find('=') + 1);
    }
    // Python's packages for this user stay within reach.
    all.try_emplace("PYTHONUSERBASE", all["HOME"] + "/.local");
    for (const char* name : {"WAYLAND_DISPLAY", "DBUS_SESSION_BUS_ADDRESS", "PIPEWIRE_RUNTIME_DIR"}) {
        all.erase(name);
    }
    for (const char* name : {"HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME",
                             "XDG_RUNTIME_DIR", "TMPDIR"}) {
        all[name] = folder / lower(name);
        create_directory(folder / lower(name));
        permissions(folder / lower(name), std::filesystem::perms::owner_all);
    }
    Environment fixed{{"DISPLAY", screen.name()},
                      {"XAUTHORITY", screen.authority()},
                      {"XDG_SESSION_TYPE", "x11"},
                      {"SDL_VIDEODRIVER", "x11"},
                      {"SDL_VIDEO_DRIVER", "x11"},
                      {"SDL_AUDIODRIVER", "dummy"},
                      {"SDL_AUDIO_DRIVER", "dummy"},
                      {"ALSOFT_DRIVERS", "null"},
                      {"ALSA_CONFIG_PATH", "/dev/null"},
                      {"PULSE_SERVER", "unix:/dev/null"},
                      // A GPU's driver cannot show its pictures on Xvfb.
                      {"VK_LOADER_DRIVERS_SELECT", "*lvp*"},
                      // Where there is no vsync, SDL imitates it by sleeping.
                      {"SDL_RENDER_VSYNC", "0"}};
    fixed.merge(all);
    return fixed;
}

/// Has the library keep the game's writes out of the working folder, and out of the folders that the command names,
/// since a launcher often goes to its own.
void add_overlay(const std::vector<std::string>& command, const Path& scratch, Environment& environment) {
    std::set<Path> folders{std::filesystem::current_path()};
    for (const std::string& word : command) {
        std::error_code missing;
        if (const Path named = std::filesystem::canonical(word, missing); !missing) {
            folders.insert(is_directory(named) ? named : named.parent_path());
        }
    }
    environment[scratch_variable] = canonical(scratch);
    Path outer;
    int count = 0;
    // A folder sorts right before those in it.
    for (const Path& folder : folders) {
        if (outer.empty() || !is_within(folder, outer)) {
            outer = folder;
            const Path copy = scratch / overlay_folder / folder.relative_path();
            create_directories(copy);
            permissions(copy, placeholder_mode);
            environment[covered_variable + std::to_string(count++)] = folder;
        }
    }
}

} // namespace

GameProcess::GameProcess(const std::vector<std::string>& command, const PrivateScreen& screen, const Path& folder)
    : library_(open_library()), folder_(open(folder.c_str(), O_PATH | O_CLOEXEC)),
      listener_(socket(AF_UNIX, SOCK_SEQPACKET | SOCK_CLOEXEC, 0)) {
    sockaddr_un address{AF_UNIX, {}};
    (name_of(folder_) + "/xdg_runtime_dir/frames").copy(address.sun_path, sizeof address.sun_path - 1);
    Environment environment = private_environment(screen, folder);
    if (bind(listener_.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) != 0 ||
        listen(listener_.get(), 8) != 0) {
        fail("cannot make a socket in {}: {}", folder.string(), system_cause());
    }
    add_overlay(command, folder, environment);
    environment[socket_variable] = address.sun_path;
    environment["LD_PRELOAD"] = name_of(library_) + ' ' + environment["LD_PRELOAD"];
    std::vector<std::string> entries;
    entries.reserve(environment.size());
    for (const auto& [name, value] : environment) {
        entries.push_back(fmt::format("{}={}", name, value));
    }

    Pipe output = make_pipe();
    const Descriptor no_input = open_file("/dev/null", Access::read);
    processes_.emplace(command, ChildProcess::Streams{no_input.get(), output.write_end.get(), output.write_end.get()},
                       entries);
    output_ = std::move(output.read_end);
}

void GameProcess::take_output() {
    std::array<char, 65536> text{};
    const ssize_t count = read(output_.get(), text.data(), text.size());
    if (count == 0) {
        output_.close();
    }
    last_output_.append(text.data(), std::max<ssize_t>(count, 0));
    // LÖVE does not exit on an error, but prints it and goes on with a blue screen.
    const std::size_t traceback = last_output_.find("\nstack traceback:");
    if (const std::size_t error = last_output_.rfind("Error: ", traceback);
        traceback != std::string::npos && error != std::string::npos) {
        last_output_.erase(0, error);
        give_up("crashed, and shows an error screen");
    }
    last_output_.erase(0, last_output_.size() - std::min(last_output_.size(), output_kept));
}

Presented GameProcess::next_frame(Duration timeout) {
    SystemClock clock;
    const Duration deadline = clock.now() + timeout;
    for (;;) {
        std::array<pollfd, 2> files{
            {{line_.is_open() ? line_.get() : listener_.get(), POLLIN, 0}, {output_.get(), POLLIN, 0}}};
        const bool is_quiet = poll(files.data(), files.size(), 100) == 0;
        if (interrupted()) {
            throw Interrupted();
        }
        if (files[1].revents != 0) {
            take_output();
        }
        if (Presented presented; files[0].revents != 0) {
            if (!line_.is_open()) {
                line_ = Descriptor(accept4(listener_.get(), nullptr, nullptr, SOCK_CLOEXEC));
            } else if (recv(line_.get(), &presented, sizeof presented, 0) == sizeof presented) {
                has_shown_a_frame_ = true;
                return presented;
            } else {
                line_.close(); // A launcher's splash screen may be followed by the game.
            }
        } else if (is_quiet && processes_->exit_status()) {
            constexpr int signalled = 128; // As a shell gives it.
            give_up(processes_->exit_status() > signalled ? "crashed"
                    : has_shown_a_frame_                  ? "exited early, before the end of --time"
                                                          : "showed no frame before it exited");
        } else if (clock.now() > deadline) {
            give_up(why_no_frame(timeout));
        }
    }
}

void GameProcess::resume(Answer answer) const {
    send(line_.get(), &answer, sizeof answer, MSG_NOSIGNAL); // If the game has gone, the next frame tells.
}

std::string GameProcess::why_no_frame(Duration timeout) const {
    const std::string fact = fmt::format("showed no frame within {:g} s", in_seconds(timeout));
    for (const std::string& libraries : processes_.value().memory_maps()) {
        if (libraries.find(library_name) == std::string::npos) {
            return fact + ". It cannot be hooked: it may be static or 32-bit, or its launcher may set "
                          "LD_PRELOAD";
        }
    }
    return fact + ". If it is still loading, raise --timeout. It cannot be tested if it waits for a timer on another "
                  "thread, or draws without OpenGL, Vulkan or X11 images, as Java's Swing does";
}

void GameProcess::give_up(const std::string& cause) {
    const std::optional<int> status = processes_.value().exit_status();
    const std::string_view output = trim(last_output_);
    fail("{}.\n{} {}", cause, status ? fmt::format("Its exit status was {}.", *status) : "It was still running.",
         output.empty() ? "It printed nothing." : fmt::format("Its output ended with:\n{}", output));
}

} // namespace framelab::game
