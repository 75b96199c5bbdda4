#include "engine/core/text.hpp"
#include "engine/platform/child_process.hpp"
#include "engine/platform/console.hpp"
#include "engine/platform/font_data.hpp"
#include "engine/platform/huge_pages.hpp"
#include "engine/platform/signals.hpp"
#include "engine/platform/temp_file.hpp"
#include "engine/platform/user_folders.hpp"
#include "engine/platform/windows/win32.hpp"

#include <fcntl.h>
#include <io.h>
#include <shellapi.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdio>

namespace framelab {
namespace {

std::atomic<bool> interrupt_seen = false;
int status_if_interrupted = 1;
bool has_left_console = false;

/// Windows calls it on a thread of its own, so it is the watchdog too.
BOOL WINAPI on_interrupt(DWORD /*event*/) {
    interrupt_seen = true;
    Sleep(1000);
    ChildProcess::end_all(); // First, or one could write its file again.
    TempFile::remove_all_of_this_process();
    std::fputs("framelab: interrupted\n", stderr);
    _exit(status_if_interrupted);
}

Path local_data_folder() {
    const wchar_t* folder = _wgetenv(L"LOCALAPPDATA");
    return folder != nullptr ? Path(folder) / "framelab" : Path();
}

} // namespace

std::vector<std::string> start_console(int /*count*/, char** /*words*/) {
    for (const int stream : {0, 1, 2}) {
        _setmode(stream, _O_BINARY);
    }
    std::setvbuf(stderr, nullptr, _IONBF, 0); // Into a pipe, it would be buffered.

    // The console's code page outlives the program.
    static const UINT code_page = GetConsoleOutputCP();
    SetConsoleOutputCP(CP_UTF8);
    std::atexit([] { SetConsoleOutputCP(code_page); });
    if (DWORD mode = 0; GetConsoleMode(GetStdHandle(STD_ERROR_HANDLE), &mode) != 0) {
        SetConsoleMode(GetStdHandle(STD_ERROR_HANDLE),
                       mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING); // For the line of progress.
    }

    int count = 0;
    const std::unique_ptr<wchar_t*, decltype(&LocalFree)> wide(CommandLineToArgvW(GetCommandLineW(), &count),
                                                               LocalFree);
    std::vector<std::string> words;
    for (const wchar_t* word : std::span(wide.get(), count).subspan(1)) {
        words.push_back(Path(word).string());
    }
    return words;
}

void leave_own_console() {
    // It is a console program, since a shell does not wait for any other kind, and would not get its exit code.
    if (DWORD process = 0; GetConsoleProcessList(&process, 1) != 1) {
        return;
    }
    for (std::FILE* stream : {stdout, stderr}) {
        if (_isatty(_fileno(stream)) != 0) {
            has_left_console = std::freopen("NUL", "wb", stream) != nullptr;
        }
    }
    FreeConsole();
}

void show_fatal_error(const std::string& message) {
    if (has_left_console) {
        MessageBoxW(nullptr, win32::wide(message).c_str(), L"framelab", MB_ICONERROR);
    }
}

std::string command_for_shell(const std::vector<std::string>& words) {
    std::vector<std::string> quoted(words.size());
    std::ranges::transform(words, quoted.begin(), windows_quoted);
    return join(quoted, " ");
}

void catch_signals(int status) {
    status_if_interrupted = status;
    SetConsoleCtrlHandler(on_interrupt, TRUE);
}

bool interrupted() {
    return interrupt_seen;
}

Path user_state_folder() {
    return local_data_folder();
}

Path user_cache_folder() {
    return local_data_folder().empty() ? Path() : local_data_folder() / "cache";
}

/// They are resources of the program, which packaging/framelab.rc.in names.
Bytes font_data(Typeface typeface) {
    HRSRC resource = FindResourceA(
        nullptr, std::array{"MEDIUM", "SEMIBOLD", "MONOSPACED"}.at(static_cast<std::size_t>(typeface)), "FONTFILE");
    return {static_cast<const std::byte*>(LockResource(LoadResource(nullptr, resource))),
            SizeofResource(nullptr, resource)};
}

void ask_for_huge_pages(void* /*memory*/, std::size_t /*bytes*/) {}

} // namespace framelab
