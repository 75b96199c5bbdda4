#include "engine/cli/command.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "modules/timecode/scene/simulation.hpp"

#include <nlohmann/json.hpp>

#include <cmath>
#include <optional>

namespace framelab::timecode {
namespace {

Exit run_timecode_read(const Call& call) {
    Progress progress(Progress::Shown::on_terminal);
    const Recording recording = read_ltc(call.arguments.operands[0], call.settings.as<Options>().channel, progress);
    progress.erase_line();
    const auto label = [&](FrameNumber frame) { return print_label(frame, recording.rate); };
    Json breaks = Json::array();
    for (std::size_t i = 1; i < recording.stretches.size(); ++i) {
        const Recording::Stretch& before = recording.stretches[i - 1];
        const Recording::Stretch& after = recording.stretches[i];
        breaks.push_back({{"time", in_seconds(before.end)},
                          {"length", std::max(in_seconds(after.start - before.end), 0.0)},
                          {"from", label(before.first + before.count - 1)},
                          {"to", label(after.first)}});
    }
    call.print({{"rate", recording.rate.name},
                {"measured_fps", recording.measured.value},
                {"drift_ppm", recording.drift_ppm()},
                {"first", label(recording.stretches.front().first)},
                {"last", label(recording.last())},
                {"frames", recording.frames()},
                {"channel", recording.channel},
                {"sample_rate", recording.sample_rate},
                {"break_count", breaks.size()},
                {"breaks", breaks}});
    return Exit::success;
}

Exit run_timecode_convert(const Call& call) {
    const Rate rate = call.settings.as<Options>().rate;
    Json values = Json::array();
    std::string lines;
    for (const std::string& word : call.arguments.operands) {
        const std::optional<double> number = parse_number(word);
        if (number && (*number < 0 || *number > 1e15 || *number != std::floor(*number))) {
            fail("{}: a frame number is whole, and from 0 to 1e15", word);
        }
        const FrameNumber frame =
            number ? static_cast<FrameNumber>(*number) : with_context(word, [&] { return parse_label(word, rate); });
        values.push_back({{"frame", frame}, {"label", print_label(frame, rate)}});
        lines += (number ? print_label(frame, rate) : std::to_string(frame)) + '\n';
    }
    call.print({{"rate", rate.name}, {"values", values}}, lines);
    return Exit::success;
}

} // namespace

std::vector<Command> commands(const Catalog& /*catalog*/) {
    Setting rate = describe().defaults()[&Options::rate];
    rate.help = "Of the labels; df is drop-frame";
    return {{.usage = {.name = "timecode read",
                       .operands = "AUDIO",
                       .fewest_operands = 1,
                       .most_operands = 1,
                       .summary = "Describes a recording of linear timecode, with its drift and its breaks."},
             .settings = {channel_setting()},
             .run = run_timecode_read},
            {.usage = {.name = "timecode convert",
                       .operands = "NUMBER|LABEL...",
                       .fewest_operands = 1,
                       .most_operands = SIZE_MAX,
                       .summary = "Prints the label of each frame number, and the number of each label."},
             .settings = {rate},
             .run = run_timecode_convert}};
}

} // namespace framelab::timecode
