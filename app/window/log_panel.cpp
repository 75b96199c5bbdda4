#include "window/log_panel.hpp"

#include "window/widgets.hpp"

namespace framelab {
namespace {

constexpr std::size_t stutters_offered = 100;

int pick(const char* id, const std::string& preview, const std::vector<std::string>& lines) {
    int pressed = -1;
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (ImGui::BeginCombo(id, preview.c_str(), ImGuiComboFlags_HeightLarge)) {
        for (int i = 0; i < std::ssize(lines); ++i) {
            ImGui::PushID(i);
            pressed = selectable_text(lines[i]) ? i : pressed;
            ImGui::PopID();
        }
        ImGui::EndCombo();
    }
    return pressed;
}

} // namespace

void draw_log_panel(Workspace& workspace, Actions& actions, Settings& settings) {
    const Trace& trace = *workspace.track().run().trace();
    title("Frame log");
    right_label(fmt::format("{:.1f} s, {:.1f} fps", in_seconds(trace.statistics.total), trace.statistics.mean.value));
    label(shortened(Path(settings.as<FrameOptions>().trace).filename(), ImGui::GetContentRegionAvail().x));
    const std::vector<Stutter>& stutters = trace.statistics.stutters;
    std::vector<std::string> lines;
    for (const Stutter& stutter : std::span(stutters).first(std::min(stutters.size(), stutters_offered))) {
        lines.push_back(fmt::format("{:.2f} s, line {}: {:.0f} ms", in_seconds(stutter.time), stutter.line,
                                    in_milliseconds(stutter.longest)));
    }
    if (lines.empty()) {
        label("No stutters in it", palette::muted);
    } else if (const int pressed = pick("##stutters", fmt::format("Play a stutter ({})", stutters.size()), lines);
               pressed >= 0) {
        actions.later(
            [&workspace, time = stutters[pressed].time] { workspace.run_again(std::max<Duration>(time - 1s, 1ns)); });
    }
    if (const int pressed = trace.programs.size() > 1 ? pick("##programs", "Another program", trace.programs) : -1;
        pressed >= 0) {
        settings.set(&FrameOptions::process, trace.programs[pressed]);
    }
    if (button_row("close", {{"Close the log"}}) == 0) {
        settings.set(&FrameOptions::trace, "");
    }
}

} // namespace framelab
