#include "engine/platform/child_process.hpp"

#include "engine/core/error.hpp"
#include "engine/platform/console.hpp"
#include "engine/platform/signals.hpp"
#include "engine/platform/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>

#include <array>
#include <mutex>

namespace framelab {
namespace {

constexpr DWORD longest_path = 32'768;
std::mutex spawning;

/// All children are in it, and end when this process does.
HANDLE job() {
    static HANDLE only = [] {
        HANDLE made = CreateJobObjectW(nullptr, nullptr);
        JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits{};
        limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
        SetInformationJobObject(made, JobObjectExtendedLimitInformation, &limits, sizeof limits);
        return made;
    }();
    return only;
}

/// Only on the PATH: by itself, Windows would also run a program that lies in the current folder.
std::wstring find_program(const std::string& name) {
    const wchar_t* folders = _wgetenv(L"PATH");
    std::wstring found(longest_path, 0);
    found.resize(SearchPathW(folders != nullptr ? folders : L";", win32::wide(name).c_str(), L".exe", longest_path,
                             found.data(), nullptr));
    return found;
}

win32::Handle inheritable(int ours, int otherwise) {
    HANDLE copy = nullptr;
    DuplicateHandle(GetCurrentProcess(), reinterpret_cast<HANDLE>(_get_osfhandle(ours >= 0 ? ours : otherwise)),
                    GetCurrentProcess(), &copy, 0, TRUE, DUPLICATE_SAME_ACCESS);
    return {copy, CloseHandle};
}

} // namespace

Pipe make_pipe() {
    std::array<int, 2> ends{};
    if (_pipe(ends.data(), 1 << 16, _O_BINARY | _O_NOINHERIT) != 0) {
        fail("cannot make a pipe: {}", system_cause());
    }
    return {Descriptor(ends[0]), Descriptor(ends[1])};
}

std::optional<ChildProcess> ChildProcess::spawn(std::vector<std::string> command, Streams streams,
                                                std::vector<std::string> environment) {
    const std::wstring program = find_program(command.front());
    if (program.empty()) {
        return std::nullopt;
    }
    std::wstring line = win32::wide(command_for_shell(command));
    std::wstring variables;
    for (const std::string& variable : environment) {
        variables += win32::wide(variable) + L'\0';
    }
    // So that no other child inherits these three.
    const std::lock_guard lock(spawning);
    const std::array handles{inheritable(streams.input, 0), inheritable(streams.output, 1),
                             inheritable(streams.error, 2)};
    STARTUPINFOW start{};
    start.cb = sizeof start;
    start.dwFlags = STARTF_USESTDHANDLES;
    start.hStdInput = handles[0].get();
    start.hStdOutput = handles[1].get();
    start.hStdError = handles[2].get();
    PROCESS_INFORMATION child{};
    if (CreateProcessW(program.c_str(), line.data(), nullptr, nullptr, TRUE,
                       CREATE_SUSPENDED | CREATE_NO_WINDOW | CREATE_UNICODE_ENVIRONMENT,
                       variables.empty() ? nullptr : variables.data(), nullptr, &start, &child) == 0) {
        win32::set_errno();
        fail("cannot start {}: {}", command.front(), system_cause());
    }
    AssignProcessToJobObject(job(), child.hProcess);
    ResumeThread(child.hThread);
    CloseHandle(child.hThread);
    return ChildProcess(HandleToLong(child.hProcess));
}

ChildProcess ChildProcess::spawn_self(std::vector<std::string> arguments, Streams streams) {
    std::wstring path(longest_path, 0);
    path.resize(GetModuleFileNameW(nullptr, path.data(), longest_path));
    arguments.insert(arguments.begin(), std::filesystem::path(path).string());
    std::optional<ChildProcess> child = spawn(arguments, streams);
    if (!child) {
        fail("cannot start framelab again, as {}", arguments[0]);
    }
    return std::move(*child);
}

bool ChildProcess::was_killed(int /*status*/) {
    return false; // A status here does not tell.
}

Descriptor become_helper() {
    SetErrorMode(SEM_NOGPFAULTERRORBOX); // Its crash is reported by the process that started it.
    Descriptor output(_dup(1));
    _dup2(2, 1);
    return output;
}

ChildProcess::~ChildProcess() {
    if (id_ != 0) {
        const win32::Handle process(LongToHandle(id_), CloseHandle);
        TerminateProcess(process.get(), 1);
        WaitForSingleObject(process.get(), INFINITE);
    }
}

void ChildProcess::end_all() {
    spawning.lock(); // For good, so that no other thread starts one more.
    TerminateJobObject(job(), 1);
}

int ChildProcess::wait() {
    while (WaitForSingleObject(LongToHandle(id_), 50) == WAIT_TIMEOUT) {
        if (interrupted()) {
            throw Interrupted();
        }
    }
    DWORD status = 1;
    GetExitCodeProcess(LongToHandle(id_), &status);
    return static_cast<int>(status);
}

} // namespace framelab
