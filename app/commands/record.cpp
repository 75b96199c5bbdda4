#include "core/text.hpp"
#include "image/clip.hpp"
#include "tiles.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <functional>
#include <memory>

namespace framelab {
namespace {

struct RecordOptions {
    Hertz video_rate;
};

class Recorder {
public:
    Recorder(const Call& call, Tiles layout, Hertz rate, CsvWriter* csv)
        : call_(call), layout_(std::move(layout)), rate_(rate) {
        // A first run of each tile, without pictures, finds how long the clip is.
        for (const Tile& tile : layout_.tiles()) {
            Run& run = finished_.emplace_back(starter_.start(*call.scene, tile.settings));
            const std::function<void()> log_frame = csv_logger(csv, run, tile);
            if (log_frame) {
                log_frame();
            }
            const Finish finish = offscreen_finish(tile.settings);
            const auto lengthen_to = [&](Duration time) {
                const Duration length = scaled(time, 1 / tile.settings.as<PlayOptions>().playback);
                check_clip_length(pictures_ = std::max(pictures_, rate.count_by(length - 1ns) + 1));
            };
            lengthen_to(finish.time.value_or(1ns));
            run.advance(finish, starter_.progress, log_frame);
            lengthen_to(finish.time.value_or(run.frame().time + 1ns));
        }
    }

    [[nodiscard]] Clip clip() {
        return {layout_.size(), rate_, pictures_,
                [this](std::int64_t stride, const std::function<void(const Image&)>& sink) { play(stride, sink); }};
    }

    [[nodiscard]] Json report() const {
        Json json = finished_.front().report();
        json.update({{"video_frames", pictures_}, {"video_fps", rate_.value}, {"tiles", layout_.describe()}});
        return json;
    }

private:
    /// Each picture shows the newest frame that has begun, as a screen would.
    void play(std::int64_t stride, const std::function<void(const Image&)>& sink) {
        std::vector<Run> runs;
        for (const Tile& tile : layout_.tiles()) {
            runs.push_back(starter_.start(*call_.scene, tile.settings));
        }
        Image sheet = layout_.blank_sheet(offscreen_.renderer);
        for (std::int64_t picture = 0; picture < pictures_; picture += stride) {
            starter_.progress.report("Recording", static_cast<double>(picture) / static_cast<double>(pictures_));
            for (std::size_t i = 0; i < runs.size(); ++i) {
                const Tile& tile = layout_.tiles()[i];
                const Duration shown = runs[i].now();
                const Duration time = Hertz{rate_.value / tile.settings.as<PlayOptions>().playback}.time_of(picture);
                runs[i].advance({.frames = finished_[i].frame().index, .time = time}, starter_.progress);
                if (picture == 0 || runs[i].now() != shown) {
                    sheet.paste(read_picture(offscreen_.painter.paint(runs[i], {.moving = true})), tile.place.x,
                                tile.place.y);
                }
            }
            sink(sheet);
        }
        starter_.progress.erase_line();
    }

    const Call& call_;
    Tiles layout_;
    Hertz rate_;
    RunStarter starter_;
    Offscreen offscreen_;
    std::vector<Run> finished_;
    std::int64_t pictures_ = 1;
};

Exit run_record(const Call& call) {
    const Tiles layout(call);
    const Path path = call.output();
    const Hertz rate = clip_rate(clip_format_of(path), call.options.as<RecordOptions>().video_rate);
    const std::unique_ptr<CsvWriter> csv = open_csv(call, CsvWriter::Runs::several);
    Recorder recorder(call, layout, rate, csv.get());
    const Clip clip = recorder.clip();
    write_clip(clip, path);
    if (csv) {
        csv->commit();
    }
    call.print(recorder.report(),
               fmt::format("{}: {} of {}x{} at {} fps\n", path.string(), counted(clip.pictures, "picture"),
                           clip.size.width, clip.size.height, rate.value));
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
