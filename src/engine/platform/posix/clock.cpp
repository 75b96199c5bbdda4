#include "engine/platform/clock.hpp"

#include "engine/platform/signals.hpp"

#ifdef __linux__
#include <sched.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#endif

#include <ctime>
#include <thread>

namespace framelab {
namespace {

Duration read_clock(clockid_t clock) {
    timespec time{};
    clock_gettime(clock, &time);
    return std::chrono::seconds(time.tv_sec) + Duration(time.tv_nsec);
}

} // namespace

Duration SystemClock::now() {
    return read_clock(CLOCK_MONOTONIC);
}

bool SystemClock::was_suspended() {
    return take_continued();
}

Duration thread_cpu_time() {
    return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

#ifdef __linux__

void SystemClock::sleep_until(Duration moment) {
    const timespec time{moment / 1s, (moment % 1s).count()};
    clock_nanosleep(CLOCK_MONOTONIC, TIMER_ABSTIME, &time, nullptr);
}

void set_prompt_wakeups(bool prompt) {
    // By default a timer may fire 50 µs late, to share a wake-up. Zero restores that.
    prctl(PR_SET_TIMERSLACK, prompt ? 1UL : 0UL);

    // From Linux 6.12 a thread with a short slice pre-empts a busy neighbour when it wakes. Older kernels ignore it.
    // This is the kernel's sched_attr, which glibc declares only from 2.41.
    struct {
        std::uint32_t size, policy;
        std::uint64_t flags;
        std::int32_t nice;
        std::uint32_t priority;
        std::uint64_t runtime, deadline, period;
    } attributes{};
    attributes.size = sizeof attributes;
    attributes.nice = getpriority(PRIO_PROCESS, 0);
    attributes.runtime = prompt ? Duration(100us).count() : 0;
    if (sched_getscheduler(0) == SCHED_OTHER) {
        syscall(SYS_sched_setattr, 0, &attributes, 0);
    }
}

void stay_on_this_core() {
    cpu_set_t cores;
    CPU_ZERO(&cores);
    CPU_SET(sched_getcpu(), &cores);
    sched_setaffinity(0, sizeof cores, &cores);
}

#else

void stay_on_this_core() {}

void SystemClock::sleep_until(Duration moment) {
    std::this_thread::sleep_for(moment - now());
}

void set_prompt_wakeups(bool /*prompt*/) {}

#endif

} // namespace framelab
