#include "commands/commands.hpp"
#include "engine/timing/limiter.hpp"
#include "engine/timing/percentile.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <optional>
#include <thread>

namespace framelab {
namespace {

constexpr Duration work_per_frame = 1ms;
constexpr int limiter_rounds = 5;

struct LimiterBenchOptions {
    std::optional<double> fps;
    Duration length{};
};

struct LimiterRecord {
    std::vector<double> errors_us;
    std::vector<double> rate_errors_pct; ///< one for each round
    Duration lasted{};
    Duration waiting_cpu{};

    void add_round(LimiterMethod method, Hertz rate, Duration length) {
        SystemClock clock;

        Limiter limiter(clock, method);
        constexpr std::int64_t settling_frames = 3;
        const std::int64_t frames = std::max<std::int64_t>(rate.count_by(length), 1);
        Duration round{};
        for (std::int64_t frame = -settling_frames; frame < frames && !interrupted(); ++frame) {
            clock.spin_until(clock.now() + work_per_frame);
            const Duration planned = rate.time_of(frame + 1) - rate.time_of(frame);
            const Duration cpu_before = thread_cpu_time();
            const Duration interval = limiter.wait(planned);
            if (frame >= 0) {
                waiting_cpu += thread_cpu_time() - cpu_before;
                errors_us.push_back(1000 * std::abs(in_milliseconds(interval - planned)));
                round += interval;
            }
        }

        lasted += round;
        rate_errors_pct.push_back(100 * (in_seconds(rate.time_of(frames)) / in_seconds(round) - 1));
    }
};

void measure_limiters(Hertz rate, bool busy, Duration round_length, Progress& progress, Json& runs) {
    // This keeps the core busy until the function ends.
    const std::jthread neighbour([busy](const std::stop_token& stop) {
        while (busy && !stop.stop_requested()) {
        }
    });
    set_prompt_wakeups(true); // For every limiter alike, and not for the neighbour.
    std::array<LimiterRecord, limiter_names.size()> records;
    for (int round = 0; round < limiter_rounds; ++round) {
        for (std::size_t i = 0; i < records.size(); ++i) {
            records[i].add_round(static_cast<LimiterMethod>(i), rate, round_length);
            progress.report(fmt::format("{:g} fps, {}", rate.value, busy ? "busy" : "idle"),
                            static_cast<double>(round) / limiter_rounds);
        }
    }
    set_prompt_wakeups(false);
    for (std::size_t i = 0; i < records.size(); ++i) {
        LimiterRecord& record = records[i];
        std::sort(record.errors_us.begin(), record.errors_us.end());
        runs.push_back({{"limiter", limiter_names[i]},
                        {"fps", rate.value},
                        {"busy", busy},
                        {"rate_error_pct", median(record.rate_errors_pct)},
                        {"p50_us", percentile(record.errors_us, 0.5)},
                        {"p99_us", percentile(record.errors_us, 0.99)},
                        {"cpu_pct", 100 * in_seconds(record.waiting_cpu) / in_seconds(record.lasted)}});
    }
}

Exit run_bench_limiter(const Call& call) {
    stay_on_this_core();
    Progress progress(Progress::Shown::on_terminal);
    const auto [only, length] = call.settings.as<LimiterBenchOptions>();
    Json runs = Json::array();
    for (const double fps : only ? std::vector{*only} : std::vector<double>{20, 60, 144, 240}) {
        for (const bool busy : {false, true}) {
            measure_limiters({fps}, busy, length / limiter_rounds, progress, runs);
        }
    }
    std::string table = "limiter      fps  core   rate error %     p50 us     p99 us   CPU %\n";
    for (const Json& run : runs) {
        table +=
            fmt::format("{:9}{:7g}  {:6}{:13.4f}{:11.2f}{:11.1f}{:8.2f}\n", run["limiter"].get<std::string>(),
                        run["fps"].get<double>(), run["busy"] ? "busy" : "idle", run["rate_error_pct"].get<double>(),
                        run["p50_us"].get<double>(), run["p99_us"].get<double>(), run["cpu_pct"].get<double>());
    }
    progress.erase_line();
    call.print({{"runs", runs}}, table);
    return Exit::success;
}

} // namespace

Command bench_limiter_command() {
    return {.usage = {.name = "bench limiter",
                      .summary = "Measures the four limiters, idle and beside a busy thread. They take turns, with 1 "
                                 "ms of work a frame."},
            .settings = {{.name = "fps",
                          .field = &LimiterBenchOptions::fps,
                          .kind = Kind::number_or_choice,
                          .initial = "all",
                          .min = 1,
                          .max = 1000,
                          .unit = "fps",
                          .choices = {"all"},
                          .help = "One cap, or all of 20, 60, 144 and 240"},
                         {.name = "seconds",
                          .field = &LimiterBenchOptions::length,
                          .initial = "5",
                          .min = 0.1,
                          .max = 600,
                          .unit = "s",
                          .help = "How long each limiter is measured in each case"}},
            .run = run_bench_limiter};
}

} // namespace framelab
