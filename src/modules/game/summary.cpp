#include "modules/game/summary.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace framelab::game {
namespace {

struct Wording {
    const char* reason;
    const char* headline;
    const char* finding;
    const char* advice;
};

Wording wording_of(const Verdict& verdict) {
    constexpr const char* depends = "The game depends on the frame rate.";
    // In the order of Verdict::Kind.
    constexpr std::array<Wording, 12> all{
        {{nullptr, "The game does not depend on the frame rate, as far as these pictures show.", "",
          "Nothing took a step in each frame, and every rate showed the same motion.\n"
          "Pictures cannot show small integration errors, or what was not on screen."},
         {nullptr, depends, "With the clock stopped, this part kept moving",
          "Something takes a step in each frame. Give the step per second, and multiply it by the delta time."},
         {nullptr, depends, "Frames in which no time passed changed this part",
          "Something is counted, slowed or sped up once in each frame. Let the delta time decide how much."},
         {nullptr, depends, "",
          "Something takes a step in each frame, or its delta time is rounded, cut short or applied twice."},
         {"not_repeatable", "Cannot tell: two runs at the same rate differ.",
          "A second run showed something else in this part",
          "Leave out a loading screen with --skip, or fix the game's random seed. Logic on a thread of its own, or "
          "driven by audio, cannot be tested."},
         {"nothing_moves", "Cannot tell: nothing moves.", "",
          "Get to the action with --press, such as --press Return@0.5:0.6 --press Right@1:2, or with --click or "
          "--skip."},
         {"no_other_rate", "Cannot tell: no other rate could be compared.", "",
          "Add another rate to --rates. If the game shows only a few frames a second, raise --time."},
         {"unclear_readout", "Cannot tell: only a small part differs, which may be an FPS counter.",
          "Frames in which no time passed changed this part",
          "If it is one, leave it out with --ignore X:Y:WIDTH:HEIGHT. A score or a countdown that differs is a fault."},
         {"chance", "Cannot tell: a part of the picture flickers.",
          "With the clock stopped, this part changed in every frame",
          "A random effect does that, and a fault can hide behind it. Turn it off, or leave its place out with "
          "--ignore.\n"
          "A score or a timer that does it counts frames, which is a fault."},
         {"chance", "Cannot tell: chance seems to play a part.",
          "Frames in which no time passed changed this part at random",
          "A game that draws random numbers in every frame does that, and a fault can hide behind it.\nTurn the random "
          "effect off, or leave its place out with --ignore. If the "
          "numbers are drawn before the action, pass that with --skip."},
         {"unconfirmed", "Cannot tell: very short frames change the game, but the rates do not bear that out.",
          "Very short frames changed this part",
          "The game may smooth or limit its delta time. Try a longer --time, or --rates that are further apart."},
         {"drift", "Cannot tell: the rates drift apart, and no experiment shows why.",
          "At another rate, this part went its own way",
          "That may be an integration error, or a collision that lands a frame late. `framelab check` can tell."}}};
    return all.at(static_cast<std::size_t>(verdict.kind));
}

Rect in_window(Rect part, const Shot& shot) {
    return {part.x * shot.scale, part.y * shot.scale, part.width * shot.scale, part.height * shot.scale};
}

/// As --ignore takes it.
std::string text_of(Rect part) {
    return fmt::format("{}:{}:{}:{}", part.x, part.y, part.width, part.height);
}

std::string speed_in_words(std::string_view subject, Hertz rate, double speed, const Verdict& verdict) {
    const std::string how = speed == 0 ? "stands still, though it moves"
                            : std::isinf(speed)
                                ? "moves, though it stands still"
                                : fmt::format("runs {:.3g} times as fast as", std::round(100 * speed) / 100);
    return fmt::format("At {:.0f} fps {} {} at {:.0f}", rate.value, subject, how, verdict.reference().achieved.value);
}

std::string table_of(const Verdict& verdict) {
    std::string text = "     fps  achieved     speed   its own frame   overhead";
    for (const Comparison& each : verdict.runs) {
        const Recording& run = each.run;
        const std::string speed = &run == &verdict.reference() ? "reference"
                                  : each.speed                 ? fmt::format("{:.2f}", *each.speed)
                                                               : "-";
        text += fmt::format("\n{:8g}{:10.1f}{:>10}{:13.1f} ms{:8.1f} ms", run.rate.value, run.achieved.value, speed,
                            in_milliseconds(run.frame_cost), in_milliseconds(run.overhead));
    }
    return text;
}

Json first_difference_of(const Comparison& each) {
    if (each.mismatches.empty()) {
        return nullptr;
    }
    const Mismatch& first = each.mismatches.front();
    const Rect part = in_window(first.region, each.run.shot_at(first.time));
    return {
        {"time", in_seconds(first.time)}, {"x", part.x}, {"y", part.y}, {"width", part.width}, {"height", part.height}};
}

} // namespace

std::string headline_of(const Verdict& verdict) {
    return wording_of(verdict).headline;
}

std::string finding_of(const Verdict& verdict) {
    const Evidence& evidence = verdict.evidence;
    return evidence.speed ? speed_in_words("this part", evidence.rate, *evidence.speed, verdict)
                          : wording_of(verdict).finding;
}

std::string summary_of(const Verdict& verdict) {
    const Evidence& evidence = verdict.evidence;
    const Shot& shot = evidence.pictures[1].shot;
    std::string text = headline_of(verdict) + "\n\n";
    if (const Rect part = in_window(evidence.part, shot); !finding_of(verdict).empty()) {
        text += fmt::format("{}: {} by {} pixels at x {}, y {}, after {:.2f} s.\n", finding_of(verdict), part.width,
                            part.height, part.x, part.y, in_seconds(shot.time));
    }
    for (const Comparison& each : verdict.runs) {
        if (verdict.is_dependent() && each.speed && *each.speed != 1 && each.speed != evidence.speed) {
            text += speed_in_words("the game", each.run.achieved, *each.speed, verdict) + ".\n";
        }
    }
    text += std::string(wording_of(verdict).advice) + '\n';
    for (const Rect part : verdict.readouts) {
        text +=
            fmt::format("The part {} behaves like an FPS counter, and was left out.\n", text_of(in_window(part, shot)));
    }
    if (const Recording& fastest = verdict.runs.back().run; fastest.caps_itself()) {
        text += fmt::format("The game caps itself at {:.0f} fps, so higher rates were not tested.\n",
                            fastest.achieved.value);
    }
    return text + '\n' + table_of(verdict) + '\n';
}

Json json_of(const Verdict& verdict) {
    Json runs = Json::array();
    for (const Comparison& each : verdict.runs) {
        runs.push_back({{"fps", each.run.rate.value},
                        {"achieved_fps", each.run.achieved.value},
                        {"speed", each.speed ? Json(std::round(1000 * *each.speed) / 1000) : Json()},
                        {"first_difference", first_difference_of(each)},
                        {"frame_ms", in_milliseconds(each.run.frame_cost)},
                        {"overhead_ms", in_milliseconds(each.run.overhead)}});
    }
    const char* reason = wording_of(verdict).reason;
    return {{"verdict", verdict.word()},
            {"reason", reason != nullptr ? Json(reason) : Json()},
            {"reference_fps", verdict.reference().rate.value},
            {"runs", runs}};
}

} // namespace framelab::game
