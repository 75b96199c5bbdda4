#include "commands/batch.hpp"
#include "commands/commands.hpp"
#include "engine/core/text.hpp"
#include "engine/image/clip.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <functional>

namespace framelab {
namespace {

struct RecordOptions {
    Hertz video_rate;
};

/// One tile of a clip.
struct Take {
    Run run; ///< which each playing of the clip steps a copy of
    Duration origin = run.now();
    std::int64_t last_frame = 0;
    Hertz pictures{}; ///< in a second of the run's own time, so more in slow motion
};

/// A stored state has no past, so its clip starts there and goes on.
Finish finish_of(const Tile& tile, const Run& start) {
    if (tile.run.state.empty()) {
        return tile.run.finish();
    }
    const std::optional<Duration> stated = start.options().time;
    return {.time = stated > start.now() ? *stated : start.now() + 2s};
}

/// Each picture shows the newest frame that has begun, as a screen would.
void play(Batch& batch, Offscreen& offscreen, std::vector<Take> takes, const Clip& clip, std::int64_t stride,
          const std::function<void(const Image&)>& sink) {
    Image sheet = batch.layout().blank_sheet(offscreen.renderer);

    for (std::int64_t picture = 0; picture < clip.pictures; picture += stride) {
        batch.progress().report("Recording", static_cast<double>(picture) / static_cast<double>(clip.pictures));
        for (std::size_t i = 0; Take & take : takes) {
            Run& run = take.run;
            const Rect place = batch.layout().tiles()[i++].place;
            const Duration shown = run.now();
            run.advance({.frames = take.last_frame, .time = take.origin + take.pictures.time_of(picture)},
                        batch.progress());
            if (picture == 0 || run.now() != shown) {
                sheet.paste(offscreen.picture_of(run, {.moving = true}), place.x, place.y);
            }
        }
        sink(sheet);
    }
}

Exit run_record(const Call& call) {
    Batch batch(call);
    const Path path = call.output();
    Clip clip{
        batch.layout().size(), clip_rate(clip_format_of(path), call.options.as<RecordOptions>().video_rate), 1, {}};

    // A first pass, without pictures, finds how long the clip is.
    std::vector<Take> takes;
    Json report;
    for (const Tile& tile : batch.layout().tiles()) {
        Take& take = takes.emplace_back(Take{batch.start(tile)});
        take.pictures = {clip.rate.value / tile.run.settings.as<PlayOptions>().playback};
        const auto lengthen_to = [&](Duration time) {
            clip.pictures = std::max(clip.pictures, take.pictures.count_by(time - take.origin - 1ns) + 1);
            check_clip_length(clip.pictures);
        };
        const Finish finish = finish_of(tile, take.run);
        lengthen_to(finish.time.value_or(1ns));
        Run run = take.run;
        batch.advance(run, tile, finish);
        lengthen_to(finish.time.value_or(run.frame().time + 1ns));
        take.last_frame = run.frame().index;
        report = takes.size() == 1 ? run.report() : report;
    }

    Offscreen offscreen;
    clip.play = [&](std::int64_t stride, const auto& sink) { play(batch, offscreen, takes, clip, stride, sink); };
    write_clip(clip, path);
    batch.commit();
    report.update(
        {{"video_frames", clip.pictures}, {"video_fps", clip.rate.value}, {"tiles", batch.layout().describe()}});
    call.print(report, fmt::format("{}: {} of {}x{} at {} fps\n", path.string(), counted(clip.pictures, "picture"),
                                   clip.size.width, clip.size.height, clip.rate.value));
    return Exit::success;
}

} // namespace

Command record_command() {
    return {.usage = {.name = "record",
                      .summary = "Films what a screen would show of a run. Video needs the ffmpeg program.",
                      .flags = {{.name = "output",
                                 .value = "CLIP",
                                 .help = "A .mp4, .webm or .gif file, or a folder for numbered PNGs",
                                 .required = true},

                                Tiles::vary_flag(false),
                                csv_flag()}},
            .runs_scene = true,
            .goes_on_from_state = true,
            .options = {{.name = "video-fps",
                         .field = &RecordOptions::video_rate,
                         .initial = "60",
                         .min = 1,
                         .max = 1000,
                         .unit = "fps",
                         .help = "The rate of the screen that is filmed; a GIF gets 50 at most"}},
            .run = run_record};
}

} // namespace framelab
