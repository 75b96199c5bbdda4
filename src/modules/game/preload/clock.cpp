// The virtual clock. Only the drawing thread moves it: by showing a frame, by waiting, and by spinning.

#include "modules/game/preload/preload.hpp"

#include <linux/futex.h>
#include <pthread.h>
#include <sys/syscall.h>
#include <sys/time.h>

#include <algorithm>
#include <cerrno>
#include <ctime>

namespace framelab::game {
namespace {

/// Both lie in the past, so that a wait which is not hooked ends too early and not never.
constexpr Duration first_uptime = 10s;
constexpr Duration first_date = 1'704'110'400s;
constexpr int reads_of_a_busy_wait = 2000;
/// A longer wait is probably for a key, or for another thread, which needs real time.
constexpr Duration longest_skipped_wait = 250ms;

std::atomic<Duration> shared_clock{};
/// Until the first frame, nobody knows which thread draws, so the others may each run ahead by themselves.
thread_local Duration own_clock{};
std::atomic<pthread_t> drawing_thread{};
std::atomic<bool> has_shown_a_frame = false;
std::atomic<bool> skips_a_wait = false;
std::atomic<Duration> frame_start{};
thread_local int reads_in_frame = 0;

[[gnu::constructor]] void take_the_main_thread_for_the_drawing_one() {
    drawing_thread = pthread_self();
}

bool is_drawing_thread() {
    return pthread_equal(drawing_thread, pthread_self()) != 0;
}

bool moves_the_clock() {
    return !InsideHook::now() && (!has_shown_a_frame || is_drawing_thread());
}

void advance_by(Duration length) {
    own_clock = elapsed() + std::max(length, Duration{});
    if (is_drawing_thread()) {
        shared_clock = own_clock;
    }
}

Duration duration_of(const timespec& time) {
    // A deadline that means "never" would overflow.
    return std::chrono::seconds(std::min<std::int64_t>(time.tv_sec, 4'000'000'000)) + Duration(time.tv_nsec);
}

timespec timespec_of(Duration time) {
    return {time / 1s, (time % 1s).count()};
}

Duration time_on(clockid_t clock) {
    const bool is_date = clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE || clock == CLOCK_TAI;
    return (is_date ? first_date : first_uptime) + elapsed();
}

Duration read_clock(clockid_t clock) {
    end_frame_of_images();
    if (moves_the_clock() && ++reads_in_frame > reads_of_a_busy_wait) {
        advance_by(1us);
    }
    return time_on(clock);
}

/// Calls `wait`, which takes real time and gives `timed_out` if it took all of `length`.
template <typename Wait>
int wait_for(Duration length, int timed_out, const Wait& wait) {
    if (length <= 0ns) {
        return wait(); // As in Xlib, where the display is locked and no frame can end.
    }
    end_frame_of_images();
    const int result = wait();
    const int cause = errno;
    if (result == timed_out && moves_the_clock()) {
        advance_by(skips_a_wait.exchange(false) && length <= longest_skipped_wait ? 0ns : length);
        if (has_shown_a_frame && waited_in_frame() > longest_skipped_wait) {
            report_idle();
        }
        if (is_drawing_thread()) {
            run_timers();
        }
        errno = cause;
    }
    return result;
}

/// For a wait on files, whose `time` is null if it has no end.
template <typename Wait>
int wait_for(const timespec* time, const Wait& wait) {
    return wait_for(time != nullptr ? duration_of(*time) : Duration{}, 0, wait);
}

} // namespace

Duration elapsed() {
    return std::max(shared_clock.load(), own_clock);
}

Duration waited_in_frame() {
    return elapsed() - frame_start.load();
}

void begin_frame(const Answer& answer) {
    drawing_thread = pthread_self();
    advance_by(answer.advance);
    frame_start = elapsed();
    has_shown_a_frame = true;
    skips_a_wait = answer.skips_a_wait;
    reads_in_frame = 0;
    run_timers();
}

HOOK(int, clock_gettime, clockid_t clock, timespec* time) {
    *time = timespec_of(read_clock(clock));
    return 0;
}

HOOK(int, timespec_get, timespec* time, int base) {
    *time = timespec_of(read_clock(CLOCK_REALTIME));
    return base;
}

HOOK(int, gettimeofday, timeval* time, struct timezone* zone) {
    const Duration now = read_clock(CLOCK_REALTIME);
    if (time != nullptr) {
        *time = {now / 1s, now % 1s / 1us};
    }
    if (zone != nullptr) {
        *zone = {};
    }
    return 0;
}

HOOK(time_t, time, time_t* copy) {
    const time_t now = read_clock(CLOCK_REALTIME) / 1s;
    return copy != nullptr ? *copy = now : now;
}

HOOK(clock_t, clock) {
    return read_clock(CLOCK_MONOTONIC) / 1us;
}

HOOK(int, nanosleep, const timespec* time, timespec* rest) {
    end_frame_of_images();
    const Duration length = duration_of(*time);
    const bool is_skipped =
        has_shown_a_frame && moves_the_clock() && waited_in_frame() + length <= longest_skipped_wait;
    return wait_for(length, 0, [&] { return is_skipped ? 0 : ORIGINAL(nanosleep)(time, rest); });
}

HOOK(int, clock_nanosleep, clockid_t clock, int flags, const timespec* time, timespec* rest) {
    end_frame_of_images();
    const Duration from = (flags & TIMER_ABSTIME) != 0 ? time_on(clock) : Duration{};
    const timespec length = timespec_of(std::max(duration_of(*time) - from, Duration{}));
    return hook_nanosleep(&length, rest) == 0 ? 0 : errno;
}

HOOK(int, usleep, unsigned microseconds) {
    const timespec length = timespec_of(microseconds * 1us);
    return hook_nanosleep(&length, nullptr);
}

HOOK(unsigned, sleep, unsigned seconds) {
    timespec length{seconds, 0};
    return hook_nanosleep(&length, &length) == 0 ? 0 : static_cast<unsigned>(length.tv_sec);
}

HOOK(int, poll, void* files, unsigned long count, int ms) {
    return wait_for(ms * 1ms, 0, [&] { return ORIGINAL(poll)(files, count, ms); });
}

HOOK(int, ppoll, void* files, unsigned long count, const timespec* time, const void* signals) {
    return wait_for(time, [&] { return ORIGINAL(ppoll)(files, count, time, signals); });
}

HOOK(int, pselect, int count, void* read, void* write, void* failed, const timespec* time, const void* signals) {
    return wait_for(time, [&] { return ORIGINAL(pselect)(count, read, write, failed, time, signals); });
}

HOOK(int, epoll_pwait, int file, void* events, int count, int ms, const void* signals) {
    return wait_for(ms * 1ms, 0, [&] { return ORIGINAL(epoll_pwait)(file, events, count, ms, signals); });
}

HOOK(int, epoll_wait, int file, void* events, int count, int ms) {
    return hook_epoll_pwait(file, events, count, ms, nullptr);
}

HOOK(int, select, int count, void* read, void* write, void* failed, timeval* time) {
    const Duration length = time != nullptr ? duration_of({time->tv_sec, time->tv_usec * 1000}) : Duration{};
    return wait_for(length, 0, [&] { return ORIGINAL(select)(count, read, write, failed, time); });
}

namespace {

/// Calls `wait` with the real deadline that is as far off as the virtual one.
template <typename Wait>
int wait_until(const timespec* deadline, const Wait& wait) {
    // A condition variable does not tell its clock, but a date is far greater than an uptime.
    const clockid_t clock = duration_of(*deadline) > first_date / 2 ? CLOCK_REALTIME : CLOCK_MONOTONIC;
    const Duration length = std::max(duration_of(*deadline) - time_on(clock), Duration{});
    timespec real{};
    ORIGINAL(clock_gettime)(clock, &real);
    real = timespec_of(duration_of(real) + length);
    return wait_for(length, ETIMEDOUT, [&] { return wait(&real); });
}

/// For semaphores and futexes, which give their cause in errno, where the rest give it as their result.
template <typename Wait>
int wait_with_errno_until(const timespec* deadline, const Wait& wait) {
    return wait_until(deadline, [&](const timespec* real) { return wait(real) == 0 ? 0 : errno; }) == 0 ? 0 : -1;
}

} // namespace

HOOK(int, pthread_cond_timedwait, void* condition, void* mutex, const timespec* deadline) {
    return wait_until(deadline, [&](const timespec* real) {
        return ORIGINAL(pthread_cond_timedwait, nullptr, "GLIBC_2.3.2")(condition, mutex, real);
    });
}

HOOK(int, pthread_cond_clockwait, void* condition, void* mutex, clockid_t clock, const timespec* deadline) {
    return wait_until(deadline, [&](const timespec* real) {
        return ORIGINAL(pthread_cond_clockwait)(condition, mutex, clock, real);
    });
}

HOOK(int, sem_timedwait, void* semaphore, const timespec* deadline) {
    return wait_with_errno_until(deadline,
                                 [&](const timespec* real) { return ORIGINAL(sem_timedwait)(semaphore, real); });
}

HOOK(int, sem_clockwait, void* semaphore, clockid_t clock, const timespec* deadline) {
    return wait_with_errno_until(deadline,
                                 [&](const timespec* real) { return ORIGINAL(sem_clockwait)(semaphore, clock, real); });
}

/// Rust's library, GLib and std::future wait on a futex with it.
HOOK(long, syscall, long number, long word, long operation, long value, const timespec* time, long other, long bits) {
    const auto call = [&](const timespec* limit) {
        return ORIGINAL(syscall)(number, word, operation, value, limit, other, bits);
    };
    const bool is_futex = number == SYS_futex && time != nullptr;
    if (is_futex && (operation & FUTEX_CMD_MASK) == FUTEX_WAIT_BITSET) {
        return wait_with_errno_until(time, call);
    }
    if (is_futex && (operation & FUTEX_CMD_MASK) == FUTEX_WAIT) {
        return wait_for(duration_of(*time), ETIMEDOUT, [&] { return call(time) == 0 ? 0 : errno; }) == 0 ? 0 : -1;
    }
    return call(time);
}

} // namespace framelab::game
