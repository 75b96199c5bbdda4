// Unreal Engine's CSV profiler.

#include "modules/logs/reading/format.hpp"

namespace framelab::logs::formats {

std::optional<TableLayout> unreal(const Header& header) {
    const Column frame_time = header.find({"FrameTime"});
    if (!frame_time || !header.find({"EVENTS", "GameThreadTime"})) {
        return std::nullopt;
    }
    return TableLayout{
        .format = "Unreal",
        .frame_time = frame_time,
        .threads_busy = {header.find({"GameThreadTime"}), header.find({"RenderThreadTime"}),
                         header.find({"RHIThreadTime"})},
        .pso_misses = {header.find({"PSO/PSOMisses"}), header.find({"PSO/PSOMissesOnHitch"}),
                       header.find({"PSO/PSOComputeMisses"}), header.find({"PSO/PSOComputeMissesOnHitch"})},
        .gpu_busy = header.find({"GPUTime"}),
        .time_columns = time_columns_in(header, frame_time),
        // The file ends with its header again, and a row of "[name],value" pairs.
        .is_aside = [](const Cells& row) {
            return row.size() > 2 && row[0].starts_with('[') && row[0].ends_with(']') && row[2].starts_with('[');
        }};
}

} // namespace framelab::logs::formats
