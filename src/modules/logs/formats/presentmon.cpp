// PresentMon's CSV in all its versions, and the tools that are built on it.

#include "modules/logs/reading/format.hpp"

namespace framelab::logs::formats {
namespace {

bool is_version_two(const Header& header) {
    return static_cast<bool>(header.find({"PresentRuntime", "CPUBusy", "MsCPUBusy", "DisplayedTime"}));
}

const char* tool_of(const Header& header) {
    if (header.is_under_capframex_titles()) {
        return "CapFrameX";
    }
    if (header.find({"Resolution"}) && header.find({"GPU"}) && header.find({"CPU"})) {
        return "FrameView";
    }
    if (header.find({"Motherboard"})) {
        return "OCAT";
    }
    return is_version_two(header) ? "PresentMon 2" : "PresentMon 1";
}

} // namespace

TableLayout with_known_columns(const Header& header, std::string format, Column frame_time) {
    return {.format = std::move(format),
            .frame_time = frame_time,
            .application = header.find({"Application"}),
            .process_id = header.find({"ProcessID"}),
            .swap_chain = header.find({"SwapChainAddress"}),
            .frame_type = header.find({"FrameType"}),
            .step = header.find({"MsBetweenAppStart"}),
            .since_last_display = header.find({"MsBetweenDisplayChange"}),
            .on_screen = header.find({"DisplayedTime"}),
            .until_displayed = header.find({"MsUntilDisplayed"}),
            .until_rendered = header.find({"MsRenderPresentLatency", "MsUntilRenderComplete"}),
            .latency = header.find({"DisplayLatency"}),
            .dropped = header.find({"Dropped"}),
            .present_mode = header.find({"PresentMode"}),
            .sync_interval = header.find({"SyncInterval"}),
            .allows_tearing = header.find({"AllowsTearing"}),
            .animation_error = header.find({"MsAnimationError", "AnimationError"}),
            .cpu_busy = header.find({"MsCPUBusy", "CPUBusy", "CpuActive", "cpu_ms"}),
            .gpu_busy = header.find({"MsGPUBusy", "GPUBusy", "MsGPUActive", "GpuActive", "gpu_ms"}),
            .gpu_percent = header.find({"GPU0Util", "gpu_load"}),
            .in_present = header.find({"MsInPresentAPI", "CPUWait", "MsCPUWait"}),
            .time_columns = time_columns_in(header, frame_time),
            // PresentMon logs every frame, and the unit in the name of its clock can be wrong.
            .clock = header.find({"MsBetweenPresents"}) || is_version_two(header) ? Column() : clock_in(header)};
}

std::optional<TableLayout> presentmon(const Header& header) {
    if (const Column between = header.find({"MsBetweenPresents"})) {
        return with_known_columns(header, tool_of(header), between);
    }
    const Column frame_time = header.find({"FrameTime"});
    if (frame_time && is_version_two(header)) {
        return with_known_columns(header, tool_of(header), frame_time);
    }
    // Version 2.0 gives a frame's time only in its two parts.
    const Column busy = header.find({"CPUBusy", "MsCPUBusy"});
    const Column wait = header.find({"CPUWait", "MsCPUWait"});
    if (!busy || !wait) {
        return std::nullopt;
    }
    TableLayout layout = with_known_columns(header, "PresentMon 2.0", busy);
    layout.length_ms = [=](const Cells& row, double number) {
        return busy.to_milliseconds(number) + wait.milliseconds(row).value_or(0);
    };
    return layout;
}

} // namespace framelab::logs::formats
