
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "engine/desktop/offscreen.hpp"
#include "engine/image/clip.hpp"
#include "engine/image/resample.hpp"
#include "engine/module.hpp"
#include "engine/render/sheet.hpp"
#include "engine/session/session_desc.hpp"
#include "modules/game/private_screen.hpp"
#include "modules/game/summary.hpp"

#include <nlohmann/json.hpp>

#include <bit>

namespace framelab::game {
namespace {

/// The runs' frames start at slightly different times, and a picture this much later counts as the same moment.
constexpr Duration half_a_frame = 8ms;

KeyPress parse_press(const std::string& text) {
    const std::size_t at = text.rfind('@');
    const Words times = split(at != std::string::npos ? text.substr(at + 1) : "", ':');
    const double from = parse_number(times.front()).value_or(-1);
    const double to = parse_number(times.back()).value_or(-1);
    if (times.size() != 2 || from < 0 || to <= from || to > limits::max_seconds) {
        fail("expected KEY@FROM:TO, with FROM before TO in seconds, such as Right@0.5:1.5");
    }
    PrivateScreen::check_key(text.substr(0, at));
    return {text.substr(0, at), from_seconds(from), from_seconds(to)};
}

Experiment experiment_of(const Call& call) {
    auto experiment = call.settings.as<Experiment>();
    experiment.command = call.arguments.operands;
    std::ranges::sort(experiment.rates, {}, &Hertz::value);
    if (std::ranges::adjacent_find(experiment.rates) != experiment.rates.end()) {
        fail("--rates: names a rate twice");
    }
    // The first and the last two frames are not compared.
    if (const Duration least = 10 * experiment.rates.front().period(); experiment.time < least) {
        fail("--time: at {} fps, a run needs at least {:.3g} s", experiment.rates.front().value, in_seconds(least));
    }
    for (const std::string& text : call.arguments.values("press")) {
        const KeyPress& press =
            experiment.presses.emplace_back(with_context("--press " + text, [&] { return parse_press(text); }));
        if (press.from >= experiment.skip + experiment.time) {
            fail("--press {}: the run has ended by then; raise --time", text);
        }
    }
    if (std::ranges::any_of(experiment.hitches,
                            [&](Episode hitch) { return hitch.at >= experiment.skip + experiment.time; })) {
        fail("--hitch: the run has ended by then; raise --time");
    }
    return experiment;
}

/// The runs that a picture shows. Where the reference does not repeat, its two runs are what matters.
std::vector<Comparison> rows_of(const Verdict& verdict) {
    return verdict.kind == Verdict::Kind::not_repeatable ? std::vector{{verdict.reference}, verdict.repeat}
                                                         : verdict.runs;
}

std::string name_of(const Comparison& row, const Verdict& verdict) {
    const Recording& run = *row.run;
    return fmt::format("{:.4g} fps{}", run.rate.value,
                       &run == verdict.reference    ? " (reference)"
                       : &run == verdict.repeat.run ? " again"
                       : caps_itself(run)           ? fmt::format(" (reached {:.0f})", run.achieved.value)
                                                    : "");
}

/// With a frame around what differs from the reference.
Image marked_picture(const Comparison& row, Duration time, Size size) {
    const Shot& shot = row.run->shot_at(time);
    Image image = shot.image;
    if (const auto found = std::ranges::find(row.mismatches, shot.time, &Mismatch::time);
        found != row.mismatches.end()) {
        const auto [x, y, width, height] = found->region.grown(4, 4).within(image.size);
        for (const Rect side :
             {Rect{x, y, width, 2}, {x, y + height - 2, width, 2}, {x, y, 2, height}, {x + width - 2, y, 2, height}}) {
            const Rect part = side.within(image.size);
            image.paste(Image(part.size(), std::bit_cast<Pixel>(palette::notice.packed())), part.x, part.y);
        }
    }
    return fitted_to_height(image, size);
}

Size tile_size(const Verdict& verdict) {
    const Size shot = verdict.reference->shots.back().image.size;
    const int height = std::max(270, shot.height);
    return {std::clamp(shot.width * height / shot.height, 240, 960), height};
}

Image draw_sheet(const Verdict& verdict, Renderer& renderer) {
    constexpr int columns = 4;
    // The most telling moment takes the place of the nearest of four that are evenly spread.
    const Duration start = verdict.reference->shots.front().time;
    const Duration step = (verdict.reference->shots.back().time - start) * 2 / (2 * columns + 1);
    std::array<Duration, columns> moments{start + step, start + 2 * step, start + 3 * step, start + 4 * step};
    const Duration telling = verdict.most_telling().second;
    *std::ranges::min_element(moments, {}, [&](Duration time) { return abs(time - telling); }) = telling;

    std::vector<Sheet::Cell> cells;
    std::vector<Image> pictures;
    for (const Comparison& row : rows_of(verdict)) {
        for (const Duration moment : moments) {
            const Duration time = row.run->shot_at(moment + half_a_frame).time;
            cells.push_back(
                {fmt::format("{} · {:.2f} s", name_of(row, verdict), in_seconds(time)), whole(tile_size(verdict))});
            pictures.push_back(marked_picture(row, time, tile_size(verdict)));
        }
    }
    const Sheet sheet(cells, columns, {.heading = headline_of(verdict)});
    Image image = sheet.blank(renderer);
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        image.paste(pictures[i], sheet.place_of(i).x, sheet.place_of(i).y);
    }
    return image;
}

void film(const Verdict& verdict, Renderer& renderer, const Path& path) {
    const std::vector<Comparison> rows = rows_of(verdict);
    std::vector<Sheet::Cell> cells;
    cells.reserve(rows.size());
    for (const Comparison& row : rows) {
        cells.push_back({name_of(row, verdict), whole(tile_size(verdict))});
    }
    const Sheet sheet(cells, std::min(static_cast<int>(cells.size()), 4), {.heading = headline_of(verdict)});
    const Duration start = verdict.reference->shots.front().time;
    Clip clip{sheet.size(), Hertz{30}, Hertz{30}.count_by(verdict.reference->shots.back().time - start) + 1, {}};
    clip.play = [&](std::int64_t stride, const auto& sink) {
        Image image = sheet.blank(renderer);
        for (std::int64_t picture = 0; picture < clip.pictures; picture += stride) {
            for (std::size_t i = 0; i < rows.size(); ++i) {
                image.paste(
                    marked_picture(rows[i], start + clip.rate.time_of(picture) + half_a_frame, tile_size(verdict)),
                    sheet.place_of(i).x, sheet.place_of(i).y);
            }
            sink(image);
        }
    };
    write_clip(clip, path);
}

void show_pair(const Verdict& verdict, const Call& call) {
    const auto [row, time] = verdict.most_telling();
    SessionDesc desc = comparison_of(call.catalog.default_scene(), call.catalog.default_scene().defaults());
    for (std::size_t side = 0; const Comparison& each : {Comparison{verdict.reference}, *row}) {
        const Shot& shot = each.run->shot_at(time + half_a_frame);
        desc.sides[side++].picture = std::make_shared<const PictureFile>(
            PictureFile{fmt::format("{} at {:.2f} s", name_of(each, verdict), in_seconds(shot.time)),
                        fitted_to_height(shot.image, tile_size(verdict))});
    }
    call.show(desc);
}

Exit run_game(const Call& call) {
    const Experiment experiment = experiment_of(call);
    const Path path = call.arguments.has("output") ? call.output("output", {".png", ".mp4", ".webm", ".gif"}) : Path();
    // Opened now, so that a name that cannot be written is refused before the runs.
    std::optional<OutputFile> output;
    if (!path.empty()) {
        output.emplace(path);
    }
    if (call.arguments.has("show")) {
        const GlContext refused_without_a_display(Size{16, 16});
    }
    Progress progress(Progress::Shown::on_terminal);
    const Recordings recordings = record(experiment, progress);
    const Verdict verdict = judge(
        recordings, [&](Reroll how) { return record_rerolled(experiment, how, progress); }, progress);
    progress.erase_line();
    if (output) {
        Offscreen offscreen;
        if (path.has_extension() && extension_of(path) != ".png") {
            output.reset();
            film(verdict, offscreen.renderer, path);
        } else {
            save_png(draw_sheet(verdict, offscreen.renderer), *output);
        }
    }
    call.print(json_of(verdict), summary_of(verdict));
    if (call.arguments.has("show")) {
        show_pair(verdict, call);
    }
    return verdict.word() == "independent" ? Exit::success
           : verdict.word() == "dependent" ? Exit::bound_missed
                                           : Exit::cannot_tell;
}

Command game_command() {
    const auto seconds = [](const char* name, Field field, const char* initial, double min, double max,
                            const char* help) {
        return Setting{.name = name,
                       .field = std::move(field),
                       .initial = initial,
                       .min = min,
                       .max = max,
                       .unit = "s",
                       .help = help};
    };
    const auto pixels = [](const char* name, double min) {
        return Setting{.name = name, .label = name, .min = min, .max = limits::max_side, .whole = true};
    };
    return {
        .usage =
            {.name = "game",
             .operands = "-- COMMAND...",
             .fewest_operands = 1,
             .most_operands = limits::max_list_items,
             .summary = "Says whether a real, unmodified game depends on the frame rate. It runs the command at each "
                        "rate on a virtual clock, and compares the pictures. Exits with 1 when it does, and with 3 "
                        "when it cannot tell.",
             .flags = {{.name = "output",
                        .value = "FILE",
                        .help = "A .png sheet of each rate at four moments, or a .mp4, .webm or .gif clip"},
                       {.name = "show", .help = "Opens the most telling pair of pictures in Compare"},
                       {.name = "press",
                        .value = "KEY@FROM:TO",
                        .help =
                            "Holds a key, such as Right, space or a, between two times in seconds (may be repeated)"}}},
        .settings = {{.name = "rates",
                      .field = &Experiment::rates,
                      .kind = Kind::list,
                      .initial = "30,60,144",
                      .min = 1,
                      .max = limits::max_lanes,
                      .parts = {{.name = "FPS", .label = "the rate", .min = 1, .max = 1000, .unit = "fps"}},
                      .help = "The frame rates to try; the one nearest to 60 is the reference"},
                     seconds("time", &Experiment::time, "3", 0.5, 60, "How much of each run is compared"),
                     seconds("skip", &Experiment::skip, "0", 0, 600,
                             "Leaves out a title or a loading screen, which every run passes at the reference's rate"),
                     episode_list(
                         "hitch", &Experiment::hitches, "",
                         "In every run, the first frame that starts at or after AT seconds lasts MS milliseconds"),
                     {.name = "ignore",
                      .field = &Experiment::ignored,
                      .kind = Kind::list,
                      .max = 100,
                      .parts = {pixels("X", 0), pixels("Y", 0), pixels("WIDTH", 1), pixels("HEIGHT", 1)},
                      .help = "Leaves out a part of the game's window, in pixels from the top left"},
                     seconds("timeout", &Experiment::timeout, "30", 0.1, 3600,
                             "How long to wait for a frame, in real time")},
        .run = run_game};
}

} // namespace

Module describe_module() {
    return {.name = "game", .commands = [](const Catalog& /*catalog*/) { return std::vector{game_command()}; }};
}

} // namespace framelab::game
