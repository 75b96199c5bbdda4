#include "engine/platform/child_process.hpp"

#include "engine/core/error.hpp"
#include "engine/platform/progress.hpp"

#include <fcntl.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cerrno>
#ifdef __linux__
#include <sys/prctl.h>
#else
extern char** environ;
#endif
#ifdef __APPLE__
#include <mach-o/dyld.h>
#endif

#include <algorithm>
#include <array>
#include <csignal>
#include <mutex>
#include <set>

namespace framelab {

namespace {

std::mutex children_mutex;
std::set<pid_t> live_children;

std::vector<char*> pointers_to(std::vector<std::string>& words) {
    std::vector<char*> pointers(words.size() + 1);
    std::ranges::transform(words, pointers.begin(), [](std::string& word) { return word.data(); });
    return pointers;
}

void end_child(pid_t id) {
    kill(id, SIGKILL);
    waitpid(id, nullptr, 0);
}

} // namespace

Pipe make_pipe() {
    std::array<int, 2> ends{};
    if (::pipe(ends.data()) != 0) {
        fail("cannot make a pipe: {}", system_cause());
    }
    for (const int end : ends) {
        fcntl(end, F_SETFD, FD_CLOEXEC);
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::optional<ChildProcess> ChildProcess::spawn(std::vector<std::string> command, Streams streams,
                                                std::vector<std::string> environment) {
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    int theirs = STDIN_FILENO;
    for (const int ours : {streams.input, streams.output, streams.error}) {
        if (ours >= 0) {
            posix_spawn_file_actions_adddup2(&actions, ours, theirs);
        }
        ++theirs;
    }
    std::unique_lock lock(children_mutex);
    pid_t id = 0;
    errno = posix_spawnp(&id, command[0].c_str(), &actions, nullptr, pointers_to(command).data(),
                         environment.empty() ? environ : pointers_to(environment).data());
    const int failure = errno;
    posix_spawn_file_actions_destroy(&actions);
    if (failure == ENOENT) {
        return std::nullopt;
    }
    if (failure != 0) {
        fail("cannot start {}: {}", command[0], system_cause());
    }
    live_children.insert(id);
    lock.unlock();
    return ChildProcess(id);
}

ChildProcess ChildProcess::spawn_self(std::vector<std::string> arguments, Streams streams) {
#ifdef __APPLE__
    std::array<char, 4096> path{};
    std::uint32_t size = path.size();
    _NSGetExecutablePath(path.data(), &size);
    arguments.insert(arguments.begin(), path.data());
#else
    arguments.insert(arguments.begin(), "/proc/self/exe");
#endif
    std::optional<ChildProcess> child = spawn(arguments, streams);
    if (!child) {
        fail("cannot start framelab again, as {}", arguments[0]);
    }
    return std::move(*child);
}

bool ChildProcess::was_killed(int status) {
    return status == 128 + SIGKILL || status == 128 + SIGTERM || status == 128 + SIGINT || status == 128 + SIGHUP;
}

Descriptor become_helper() {
#ifdef __linux__
    prctl(PR_SET_PDEATHSIG, SIGKILL);
#endif
    Descriptor output(dup(STDOUT_FILENO));
    dup2(STDERR_FILENO, STDOUT_FILENO);
    return output;
}

ChildProcess::~ChildProcess() {
    if (const std::lock_guard lock(children_mutex); live_children.erase(id_) > 0) {
        end_child(id_);
    }
}

void ChildProcess::end_all() {
    children_mutex.lock(); // For good, so that no other thread starts one more.
    std::for_each(live_children.begin(), live_children.end(), end_child);
}

int ChildProcess::wait() {
    int status = 0;
    while (waitpid(id_, &status, 0) < 0 && errno == EINTR) {
        if (interrupted()) {
            throw Interrupted();
        }
    }
    const std::lock_guard lock(children_mutex);
    live_children.erase(std::exchange(id_, 0));
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

} // namespace framelab
