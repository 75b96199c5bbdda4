#include "clip_writer.hpp"
#include "core/text.hpp"
#include "tiles.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <functional>
#include <memory>

namespace framelab {
namespace {

/// Players stretch a GIF's delays that are shorter than 20 ms.
constexpr double fastest_gif = 50;

Setting video_rate_setting() {
    return {.name = "video-fps",
            .initial = "60",
            .min = 1,
            .max = 1000,
            .unit = "fps",
            .help = "The rate of the screen that is filmed; a GIF gets 50 at most"};
}

class Recorder {
public:
    Recorder(const Call& call, Hertz rate, CsvWriter* csv) : call_(call), layout_(call), rate_(rate) {
        // A first run of each tile, without pictures, finds how long the clip is.
        for (const Tile& tile : layout_.tiles()) {
            Run& run = finished_.emplace_back(workshop_.start(*call.scene, tile.settings));
            const std::function<void()> log_frame = csv_logger(csv, run, tile);
            if (log_frame) {
                log_frame();
            }
            const Finish finish = offscreen_finish(tile.settings);
            run.advance(finish, workshop_.progress, log_frame);
            const Duration length =
                scaled(finish.time.value_or(run.frame().time + 1ns), 1 / tile.settings.number("playback"));
            pictures_ = std::max(pictures_, rate.count_by(length - 1ns) + 1);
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
            runs.push_back(workshop_.start(*call_.scene, tile.settings));
        }
        Image sheet = layout_.blank_sheet(studio_.renderer);
        for (std::int64_t picture = 0; picture < pictures_; picture += stride) {
            workshop_.progress.report("Recording", static_cast<double>(picture) / static_cast<double>(pictures_));
            for (std::size_t i = 0; i < runs.size(); ++i) {
                const Tile& tile = layout_.tiles()[i];
                const std::int64_t shown = runs[i].frame().index;
                const Duration time = Hertz{rate_.value / tile.settings.number("playback")}.time_of(picture);
                runs[i].advance({.frames = finished_[i].frame().index, .time = time}, workshop_.progress);
                if (picture == 0 || runs[i].frame().index != shown) {
                    sheet.paste(studio_.picture_of(runs[i]), tile.place.x, tile.place.y);
                }
            }
            sink(sheet);
        }
        workshop_.progress.erase_line();
    }

    const Call& call_;
    Tiles layout_;
    Hertz rate_;
    Workshop workshop_;
    Studio studio_;
    std::vector<Run> finished_;
    std::int64_t pictures_ = 1;
};

Exit run_record(const Call& call) {
    const Path path = call.output();
    Hertz rate{call.value_of(video_rate_setting()).number};
    if (clip_format_of(path) == ClipFormat::gif) {
        rate.value = std::min(rate.value, fastest_gif);
    }
    const std::unique_ptr<CsvWriter> csv = open_csv(call);
    Recorder recorder(call, rate, csv.get());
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
                                flag_of(video_rate_setting(), "Options"),
                                Tiles::vary_flag(false),
                                csv_flag()}},
            .runs_scene = true,
            .run = run_record};
}

} // namespace framelab
