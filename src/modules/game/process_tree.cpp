#include "modules/game/process_tree.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/input_file.hpp"

#include <sys/personality.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <fstream>
#include <map>
#include <sstream>

namespace framelab::game {
namespace {

std::string proc_file(int process, const char* name) {
    std::ostringstream text;
    text << std::ifstream(fmt::format("/proc/{}/{}", process, name)).rdbuf();
    return text.str();
}

std::vector<int> descendants_of(int ancestor) {
    std::multimap<int, int> by_parent;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::directory_iterator("/proc", ignored)) {
        if (const std::optional<double> id = parse_number(entry.path().filename().string())) {
            // It reads "ID (NAME) STATE PARENT ...", and the name may hold anything.
            const std::string status = proc_file(static_cast<int>(*id), "stat");
            char state = 0;
            int parent = 0;
            std::istringstream(status.substr(status.rfind(')') + 1)) >> state >> parent;
            by_parent.emplace(parent, static_cast<int>(*id));
        }
    }
    std::vector<int> found{ancestor};
    for (std::size_t i = 0; i < found.size(); ++i) {
        for (auto [child, end] = by_parent.equal_range(found[i]); child != end; ++child) {
            found.push_back(child->second);
        }
    }
    return {found.begin() + 1, found.end()};
}

int status_from(int waited) {
    return WIFEXITED(waited) ? WEXITSTATUS(waited) : 128 + WTERMSIG(waited);
}

/// The keeper's life: it waits for its descendants, and kills them once it gets SIGTERM or framelab has gone.
[[noreturn]] void keep(int command, int framelab) {
    sigset_t all;
    sigfillset(&all);
    sigprocmask(SIG_BLOCK, &all, nullptr);
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    int status = 0;
    for (bool is_ending = getppid() != framelab;;) {
        for (const int process : is_ending ? descendants_of(getpid()) : std::vector<int>()) {
            kill(process, SIGKILL);
        }
        int waited = 0;
        const int ended = waitpid(-1, &waited, is_ending ? 0 : WNOHANG);
        if (ended < 0) {
            _exit(status);
        }
        status = ended == command ? status_from(waited) : status;
        is_ending = is_ending || (ended == 0 && sigwaitinfo(&all, nullptr) == SIGTERM);
    }
}

} // namespace

ProcessTree::ProcessTree(const std::vector<std::string>& command, ChildProcess::Streams streams,
                         const std::vector<std::string>& environment) {
    Pipe complaint = make_pipe();
    const int framelab = getpid();
    keeper_ = fork();
    if (keeper_ < 0) {
        fail("cannot start {}: {}", command[0], system_cause());
    }
    if (keeper_ == 0) {
        try {
            prctl(PR_SET_CHILD_SUBREAPER, 1);
            personality(personality(0xffffffff) | ADDR_NO_RANDOMIZE); // Addresses end up in seeds.
            // A setgid game would ignore the library, and write to the system's scores.
            prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0);
            const std::optional<ChildProcess> started = ChildProcess::spawn(command, streams, environment);
            if (!started) {
                fail("{}: there is no such program{}", command[0],
                     exists(Path(command[0])) ? "; for one in this folder, put ./ before its name" : "");
            }
            complaint.write_end.close();
            keep(started->id(), framelab);
        } catch (const std::exception& error) {
            const std::string_view cause = error.what();
            _exit(write(complaint.write_end.get(), cause.data(), cause.size()) < 0 ? 2 : 1);
        }
    }
    complaint.write_end.close();
    std::array<char, 4096> cause{};
    if (const ssize_t length = read(complaint.read_end.get(), cause.data(), cause.size()); length > 0) {
        waitpid(keeper_, nullptr, 0);
        fail("{}", std::string_view(cause.data(), length));
    }
}

ProcessTree::~ProcessTree() {
    // The signal is repeated, since the keeper may not be listening yet.
    while (!exit_status()) {
        kill(keeper_, SIGTERM);
        usleep(2000);
    }
}

std::optional<int> ProcessTree::exit_status() {
    if (int waited = 0; !status_ && waitpid(keeper_, &waited, WNOHANG) != 0) {
        status_ = status_from(waited);
    }
    return status_;
}

std::vector<std::string> ProcessTree::memory_maps() const {
    std::vector<std::string> maps;
    for (const int process : descendants_of(keeper_)) {
        if (std::string map = proc_file(process, "maps"); !map.empty()) {
            maps.push_back(std::move(map));
        }
    }
    return maps;
}

} // namespace framelab::game
