#include "modules/game/summary.hpp"

#include "engine/core/text.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace framelab::game {
namespace {

struct Wording {
    const char* reason;
    const char* headline;
    const char* advice;
};

Wording wording_of(const Verdict& verdict) {
    // In the order of Verdict::Kind.
    constexpr std::array<Wording, 7> all{
        {{nullptr, "The game does not depend on the frame rate, as far as these pictures show.",
          "Pictures cannot show small integration errors, or what was not on screen."},
         {nullptr, "The game depends on the frame rate.", nullptr},
         {"not_repeatable", "Cannot tell: two runs at the same rate differ.",
          "Leave out a loading screen with --skip, or fix the game's random seed. Logic on a thread of its own, or "
          "driven by audio, cannot be tested."},
         {"nothing_moves", "Cannot tell: nothing moves.",
          "Get to the action with --press, such as --press Return@0.5:0.6 --press Right@1:2, or with --skip."},
         {"no_other_rate", "Cannot tell: no other rate was reached.",
          "Add a lower rate to --rates, or turn off any cap that the game has."},
         {"unclear_readout", "Cannot tell: only a small part differs, which may be an FPS counter.", nullptr},
         {"chance", "Cannot tell: the rates differ only where chance plays a part.",
          "A fault can hide behind that. Turn the random effect off, or leave its place out with --ignore. If the game "
          "seeds itself from the clock at a later screen, pass that with --skip."}}};
    return all.at(static_cast<std::size_t>(verdict.kind));
}

Rect in_window(Rect part, const Recording& run, Duration time) {
    const int scale = run.shot_at(time).scale;
    return {part.x * scale, part.y * scale, part.width * scale, part.height * scale};
}

std::string evidence_of(const Comparison& each, const Recording& reference) {
    const double fps = each.run->achieved.value;
    if (each.speed) {
        return fmt::format("At {:.0f} fps the game runs {:.3g} times as fast as at {:.0f}.\n", fps,
                           std::round(100 * *each.speed) / 100, reference.achieved.value);
    }
    const Mismatch& first = each.mismatches.front();
    const Rect part = in_window(first.region, *each.run, first.time);
    return fmt::format("At {:.0f} fps the pictures differ from {:.2f} s on, first in {} by {} pixels at x {}, y {}.\n",
                       fps, in_seconds(first.time), part.width, part.height, part.x, part.y);
}

std::string table_of(const Verdict& verdict) {
    std::string text = "     fps  achieved     speed   its own frame   overhead";
    for (const Comparison& each : verdict.runs) {
        const Recording& run = *each.run;
        const std::string speed = &run == verdict.reference ? "reference"
                                  : each.speed              ? fmt::format("{:.2f}", *each.speed)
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
    const Rect part = in_window(first.region, *each.run, first.time);
    return {
        {"time", in_seconds(first.time)}, {"x", part.x}, {"y", part.y}, {"width", part.width}, {"height", part.height}};
}

} // namespace

std::string headline_of(const Verdict& verdict) {
    return wording_of(verdict).headline;
}

std::string summary_of(const Verdict& verdict) {
    const Recording& reference = *verdict.reference;
    const auto in_pixels = [&](const std::vector<Rect>& parts, std::string_view separator) {
        std::vector<std::string> words;
        for (const Rect each : parts) {
            if (const Shot& last = reference.shots.back(); each.width > 0) {
                const Rect part = in_window(each.within(last.image.size), reference, last.time);
                words.push_back(fmt::format("{}:{}:{}:{}", part.x, part.y, part.width, part.height));
            }
        }
        return join(words, separator);
    };
    std::string text = headline_of(verdict) + "\n\n";
    Rect differences;
    bool has_a_speed = false;
    for (const Comparison& each :
         verdict.kind == Verdict::Kind::not_repeatable ? std::span(&verdict.repeat, 1) : std::span(verdict.runs)) {
        if (!each.mismatches.empty()) {
            text += evidence_of(each, reference);
            has_a_speed = has_a_speed || each.speed;
        }
        differences = around(differences, around(each.mismatches));
    }
    if (verdict.kind == Verdict::Kind::dependent) {
        text += has_a_speed
                    ? "Something moves by a step in each frame, or by a delta time that is rounded or applied twice.\n"
                    : "No single speed explains that. Use -o sheet.png to see what differs.\n";
    } else if (verdict.kind == Verdict::Kind::unclear_readout) {
        text += fmt::format(
            "If it is one, leave it out with --ignore {}. A score or a countdown that differs is a fault.\n",
            in_pixels(differences.width > 0 ? std::vector{differences.grown(4, 2)} : verdict.readouts, " --ignore "));
    } else {
        text += std::string(wording_of(verdict).advice) + '\n';
    }
    if (const std::string counters = in_pixels(verdict.readouts, " and ");
        !counters.empty() && !verdict.may_be_a_score) {
        text += fmt::format("A difference within {} was taken for an FPS counter, and left out.\n", counters);
    }
    const Recording& fastest = *verdict.runs.back().run;
    const bool is_steady = std::ranges::all_of(verdict.runs, [&](const Comparison& each) {
        return each.run->achieved.value > 0.85 * std::min(each.run->rate.value, fastest.achieved.value);
    });
    if (!is_steady) {
        text +=
            "The game slowed itself down for part of the time, as on an error screen. Look at it with -o sheet.png.\n";
    } else if (caps_itself(fastest)) {
        text += fmt::format("The game caps itself at {:.0f} fps, so higher rates were not tested.\n",
                            fastest.achieved.value);
    }
    return text + '\n' + table_of(verdict) + '\n';
}

Json json_of(const Verdict& verdict) {
    Json runs = Json::array();
    for (const Comparison& each : verdict.runs) {
        runs.push_back({{"fps", each.run->rate.value},
                        {"achieved_fps", each.run->achieved.value},
                        {"speed", each.speed ? Json(std::round(1000 * *each.speed) / 1000) : Json()},
                        {"first_difference", first_difference_of(each)},
                        {"frame_ms", in_milliseconds(each.run->frame_cost)},
                        {"overhead_ms", in_milliseconds(each.run->overhead)}});
    }
    const char* reason = wording_of(verdict).reason;
    return {{"verdict", verdict.word()},
            {"reason", reason != nullptr ? Json(reason) : Json()},
            {"reference_fps", verdict.reference->rate.value},
            {"runs", runs}};
}

} // namespace framelab::game
