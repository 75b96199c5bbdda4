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

Click parse_click(const std::string& text) {
    const Words halves = split(text, '@');
    const Words place = split(halves.front(), ':');
    const double x = parse_number(place.front()).value_or(-1);
    const double y = parse_number(place.back()).value_or(-1);
    const double at = parse_number(halves.back()).value_or(-1);
    if (halves.size() != 2 || place.size() != 2 || std::min({x, y, at}) < 0 || std::max(x, y) > limits::max_side ||
        at > limits::max_seconds) {
        fail("expected X:Y@AT, in pixels from the window's top left and in seconds, such as 400:300@1.5");
    }
    return {static_cast<int>(x), static_cast<int>(y), from_seconds(at)};
}

Experiment experiment_of(const Call& call) {
    auto experiment = call.settings.as<Experiment>();
    experiment.command = call.arguments.operands;
    std::ranges::sort(experiment.rates, {}, &Hertz::value);
    if (std::ranges::adjacent_find(experiment.rates) != experiment.rates.end()) {
        fail("--rates: names a rate twice");
    }
    if (const Duration least = fewest_frames * experiment.rates.front().period(); experiment.time < least) {
        fail("--time: at {} fps, a run needs at least {:.3g} s", experiment.rates.front().value, in_seconds(least));
    }
    const auto check_time = [&](const std::string& flag, Duration time) {
        if (time >= experiment.end()) {
            fail("{}: the run has ended by then; raise --time", flag);
        }
    };
    for (const std::string& text : call.arguments.values("press")) {
        experiment.presses.push_back(with_context("--press " + text, [&] { return parse_press(text); }));
        check_time("--press " + text, experiment.presses.back().from);
    }
    for (const std::string& text : call.arguments.values("click")) {
        experiment.clicks.push_back(with_context("--click " + text, [&] { return parse_click(text); }));
        check_time("--click " + text, experiment.clicks.back().at);
    }
    std::ranges::sort(experiment.clicks, {}, &Click::at);
    const auto overlap = [](Click a, Click b) { return b.at - a.at < 2 * click_length; };
    if (std::ranges::adjacent_find(experiment.clicks, overlap) != experiment.clicks.end()) {
        fail("--click: two clicks must be {:g} s apart", in_seconds(2 * click_length));
    }
    for (const Episode hitch : experiment.hitches) {
        check_time("--hitch", hitch.at);
    }
    return experiment;
}

std::string name_of(const Recording& run, const Verdict& verdict) {
    return fmt::format("{:.4g} fps{}", run.rate.value,
                       &run == &verdict.reference() ? " (reference)"
                       : run.caps_itself()          ? fmt::format(" (reached {:.0f})", run.achieved.value)
                                                    : "");
}

std::string caption_of(const std::string& name, const Shot& shot) {
    return fmt::format("{} · {:.2f} s", name, in_seconds(shot.time));
}

/// With a frame around `part`, unless that is empty.
Image marked(Image image, Rect part, Size size) {
    const auto [x, y, width, height] = part.grown(4, 4).within(image.size);
    for (const Rect side :
         {Rect{x, y, width, 2}, {x, y + height - 2, width, 2}, {x, y, 2, height}, {x + width - 2, y, 2, height}}) {
        if (const Rect line = side.within(image.size); part.width > 0) {
            image.paste(Image(line.size(), std::bit_cast<Pixel>(palette::notice.packed())), line.x, line.y);
        }
    }
    return fitted_to_height(image, size);
}

/// With a frame around what differs from the reference.
Image marked_picture(const Comparison& row, Duration time, Size size) {
    const Shot& shot = row.run.shot_at(time);
    const auto found = std::ranges::find(row.mismatches, shot.time, &Mismatch::time);
    return marked(shot.image, found != row.mismatches.end() ? found->region : Rect{}, size);
}

Size tile_size(const Verdict& verdict) {
    const Size shot = verdict.reference().shots.back().image.size;
    const int height = std::max(270, shot.height);
    return {std::clamp(shot.width * height / shot.height, 240, 960), height};
}

Image draw_sheet(const Verdict& verdict, Renderer& renderer) {
    constexpr int columns = 4;
    const Duration start = verdict.reference().shots.front().time;
    const Duration step = (verdict.reference().shots.back().time - start) * 2 / (2 * columns + 1);
    const Size tile = tile_size(verdict);
    std::vector<Sheet::Cell> cells;
    std::vector<Image> pictures;
    for (const Comparison& row : verdict.runs) {
        for (int column = 1; column <= columns; ++column) {
            const Shot& shot = row.run.shot_at(start + column * step + half_a_frame);
            cells.push_back({caption_of(name_of(row.run, verdict), shot), whole(tile)});
            pictures.push_back(marked_picture(row, shot.time, tile));
        }
    }
    std::string heading = headline_of(verdict);
    if (!finding_of(verdict).empty()) {
        heading += fmt::format(" Last row: {}.", finding_of(verdict));
        for (const auto& [caption, shot] : verdict.evidence.pictures) {
            cells.push_back({caption_of(caption, shot), whole(tile)});
            pictures.push_back(marked(shot.image, verdict.evidence.part, tile));
        }
    }
    const Sheet sheet(cells, columns, {.heading = heading});
    Image image = sheet.blank(renderer);
    for (std::size_t i = 0; i < pictures.size(); ++i) {
        image.paste(pictures[i], sheet.place_of(i).x, sheet.place_of(i).y);
    }
    return image;
}

void film(const Verdict& verdict, Renderer& renderer, const Path& path) {
    const std::vector<Comparison>& rows = verdict.runs;
    std::vector<Sheet::Cell> cells;
    cells.reserve(rows.size());
    for (const Comparison& row : rows) {
        cells.push_back({name_of(row.run, verdict), whole(tile_size(verdict))});
    }
    const Sheet sheet(cells, std::min(static_cast<int>(cells.size()), 4), {.heading = headline_of(verdict)});
    const Duration start = verdict.reference().shots.front().time;
    Clip clip{sheet.size(), Hertz{30}, Hertz{30}.count_by(verdict.reference().shots.back().time - start) + 1, {}};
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
    SessionDesc desc = comparison_of(call.catalog.default_scene(), call.catalog.default_scene().defaults());
    for (std::size_t side = 0; const auto& [caption, shot] : verdict.evidence.pictures) {
        desc.sides[side++].picture = std::make_shared<const PictureFile>(
            PictureFile{caption_of(caption, shot), fitted_to_height(shot.image, tile_size(verdict))});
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
    const Verdict verdict = judge(experiment, [&](const Trial& trial) { return record(experiment, trial, progress); });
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
    return verdict.kind == Verdict::Kind::independent ? Exit::success
           : verdict.is_dependent()                   ? Exit::bound_missed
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
                        "rate on a virtual clock, and with frames in which no time passes. Exits with 1 when it does, "
                        "and with 3 when it cannot tell.",
             .flags =
                 {{.name = "output",
                   .value = "FILE",
                   .help = "A .png sheet of each rate at four moments and the evidence, or a .mp4, .webm or .gif clip"},
                  {.name = "show", .help = "Opens the most telling pair of pictures in Compare"},
                  {.name = "press",
                   .value = "KEY@FROM:TO",
                   .help = "Holds a key, such as Right, space or a, between two times in seconds (may be repeated)"},
                  {.name = "click",
                   .value = "X:Y@AT",
                   .help = "Clicks at a place in the game's window, in pixels from the top left, at a time in seconds "
                           "(may be repeated)"}}},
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
