#include "scenes/ships/lessons.hpp"

#include <algorithm>
#include <array>
#include <cmath>

namespace framelab::ships {
namespace {

constexpr Hertz tick_rate{60};
constexpr float boot_seconds = 262'144;

Duration delta_of(Hertz rate, std::int64_t frame) {
    return rate.time_of(frame) - rate.time_of(frame - 1);
}

/// Steps through every frame that starts by `time`, and shows each to `watch`.
template <typename Watch>
Ship run_until(Ship ship, StepCode step, Hertz rate, Duration time, const Watch& watch) {
    for (std::int64_t frame = 1; frame <= rate.count_by(time); ++frame) {
        step(ship, delta_of(rate, frame));
        watch(ship, rate.time_of(frame));
    }
    return ship;
}

Ship run_until(const Ship& ship, StepCode step, Hertz rate, Duration time) {
    return run_until(ship, step, rate, time, [](const Ship& /*ship*/, Duration /*time*/) {});
}

Ship at_rest(double /*offset*/, Duration /*period*/) {
    return {};
}

/// The value at the lesson's end; where no frame falls exactly there, between the two around it.
double value_at_end(const Lesson& lesson, StepCode step, Hertz rate) {
    Ship ship = run_until(lesson.start(0, {}), step, rate, lesson.length);
    const double before = ship.value;
    const std::int64_t frame = rate.count_by(lesson.length);
    step(ship, delta_of(rate, frame + 1));
    return std::lerp(before, ship.value, in_seconds(lesson.length - rate.time_of(frame)) * rate.value);
}

double highest_value(const Lesson& lesson, StepCode step, Hertz rate) {
    double apex = 0;
    run_until(lesson.start(0, {}), step, rate, lesson.length,
              [&](const Ship& ship, Duration /*time*/) { apex = std::max(apex, ship.value); });
    return apex;
}

/// The value after 0.1 s; where no frame falls exactly there, the last one is cut short.
double value_after_a_tenth(const Lesson& /*lesson*/, StepCode step, Hertz rate) {
    Ship ship = run_until({}, step, rate, 100ms);
    step(ship, 100ms - rate.time_of(rate.count_by(100ms)));
    return ship.value;
}

double share_through_wall(const Lesson& lesson, StepCode step, Hertz rate) {
    constexpr int starts = 1000;
    int through = 0;
    for (int i = 0; i < starts; ++i) {
        const Ship start = lesson.start((i + 0.5) / starts, rate.period());
        through += run_until(start, step, rate, 1s + 2 * rate.period()).value > wall_start + wall_thickness ? 1 : 0;
    }
    return static_cast<double>(through) / starts;
}

double repeats_in_second_second(const Lesson& /*lesson*/, StepCode step, Hertz rate) {
    int repeats = 0;
    double last = 0;
    run_until({}, step, rate, 2s, [&](const Ship& ship, Duration time) {
        repeats += time > 1s && ship.value == last ? 1 : 0;
        last = ship.value;
    });
    return repeats;
}

void run_ticks(Ship& ship, Duration dt) {
    for (ship.gathered += dt; ship.ticks < tick_rate.count_by(ship.gathered); ++ship.ticks) {
        ship.previous = ship.current;
        ship.current += 5;
    }
}

const std::array<Lesson, 6> all_lessons{{
    {"cruise",
     "A step per frame makes speed depend on the frame rate",
     "distance after 2 s",
     {"x += 5", [](Ship& ship, Duration /*dt*/) { ship.value += 5; }},
     {"x += 300 * dt", [](Ship& ship, Duration dt) { ship.value += 300 * in_seconds(dt); }},
     2s,
     at_rest,
     [](const Ship& /*start*/, double seconds) { return 300 * seconds; },
     value_at_end,
     600},

    {"jump",
     "Multiplying by dt is not enough: slow machines jump lower",
     "apex",
     {"v -= 1200 * dt;  y += v * dt",
      [](Ship& ship, Duration delta) {
          const double dt = in_seconds(delta);
          ship.velocity -= 1200 * dt;
          ship.value += ship.velocity * dt;
      }},
     {"y += v * dt - 600 * dt * dt;  v -= 1200 * dt",
      [](Ship& ship, Duration delta) {
          const double dt = in_seconds(delta);
          ship.value += ship.velocity * dt - 600 * dt * dt;
          ship.velocity -= 1200 * dt;
      }},
     1s,
     [](double /*offset*/, Duration /*period*/) { return Ship{.velocity = 600}; },
     [](const Ship& /*start*/, double seconds) { return 600 * seconds - 600 * seconds * seconds; },
     highest_value,
     150},

    {"follow",
     "A lerp by dt is faster on slow machines, or overshoots",
     "gap closed after 0.1 s",
     {"x = lerp(x, target, 20 * dt)",
      [](Ship& ship, Duration dt) { ship.value += (1 - ship.value) * 20 * in_seconds(dt); }},
     {"x = lerp(x, target, 1 - exp(-20 * dt))",
      [](Ship& ship, Duration dt) { ship.value += (1 - ship.value) * (1 - std::exp(-20 * in_seconds(dt))); }},
     500ms,
     at_rest,
     [](const Ship& /*start*/, double seconds) { return 1 - std::exp(-20 * seconds); },
     value_after_a_tenth,
     1 - std::exp(-2.0)},

    {"wall",
     "A long step jumps over a thin wall",
     "share that passes through",
     {"x += 1000 * dt;  if (inside(wall, x)) stop",
      [](Ship& ship, Duration dt) {
          ship.value += ship.velocity * in_seconds(dt);
          if (ship.value >= wall_start && ship.value <= wall_start + wall_thickness) {
              ship = {.value = wall_start};
          }
      }},
     {"if (crosses(wall, x, x + 1000 * dt)) stop",
      [](Ship& ship, Duration dt) {
          const double next = ship.value + ship.velocity * in_seconds(dt);
          ship = ship.value <= wall_start && next >= wall_start ? Ship{.value = wall_start}
                                                                : Ship{.value = next, .velocity = ship.velocity};
      }},
     1s,
     [](double offset, Duration period) {
         return Ship{.value = -offset * 1000 * in_seconds(period), .velocity = 1000};
     },
     [](const Ship& start, double seconds) { return std::min(start.value + 1000 * seconds, wall_start); },
     share_through_wall,
     0},

    {"judder",
     "Ticks repeat frames; a blend is smooth, one tick behind",
     "repeated frames a second",
     {"tick at 60 Hz;  draw(x)",
      [](Ship& ship, Duration dt) {
          run_ticks(ship, dt);
          ship.value = ship.current;
      }},
     {"tick at 60 Hz;  draw(lerp(last, x, alpha))",
      [](Ship& ship, Duration dt) {
          run_ticks(ship, dt);
          ship.value = std::lerp(ship.previous, ship.current,
                                 in_seconds(ship.gathered - tick_rate.time_of(ship.ticks)) * tick_rate.value);
      }},
     2s,
     at_rest,
     [](const Ship& /*start*/, double seconds) { return 300 * seconds; },
     repeats_in_second_second,
     0},

    {"uptime",
     "After three days, a float clock runs fast, slow or not at all",
     "seconds counted in 10",
     {"float t = 262144;  t += dt",
      [](Ship& ship, Duration dt) {
          ship.uptime += static_cast<float>(in_seconds(dt));
          ship.value = ship.uptime - boot_seconds;
      }},
     {"int64 ns = 262144e9;  ns += dt_ns",
      [](Ship& ship, Duration dt) {
          ship.gathered += dt;
          ship.value = in_seconds(ship.gathered - from_seconds(boot_seconds));
      }},
     10s,
     [](double /*offset*/, Duration /*period*/) {
         return Ship{.gathered = from_seconds(boot_seconds), .uptime = boot_seconds};
     },
     [](const Ship& /*start*/, double seconds) { return seconds; },
     value_at_end,
     10},
}};

} // namespace

std::span<const Lesson> lessons() {
    return all_lessons;
}

} // namespace framelab::ships
