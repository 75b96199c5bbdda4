#include "window/timeline/timeline.hpp"

#include "core/text.hpp"
#include "window/gui/widgets.hpp"
#include "window/timeline/log_lanes.hpp"

namespace framelab {
namespace {

TimeRange whole_of(const std::vector<Journal*>& journals) {
    TimeRange whole;
    for (const Journal* journal : journals) {
        whole = {std::max(whole.from, journal->entry(journal->first()).time),
                 std::max(whole.to, journal->entry(journal->latest()).time)};
    }
    return whole;
}

std::vector<const LogTimeline*> logs_of(const std::vector<Journal*>& journals) {
    std::vector<const LogTimeline*> logs;
    for (const Journal* journal : journals) {
        if (!journal->run().plays_log()) {
            return {};
        }
        logs.push_back(journal->run().log());
    }
    return logs;
}

} // namespace

void Timeline::draw(Workspace& workspace, Actions& actions, Rect place) {
    const std::vector<Journal*> journals = workspace.player().journals();
    if (journals.empty()) {
        return;
    }
    if (const std::vector<const LogTimeline*> before = std::exchange(logs_, logs_of(journals)); before != logs_) {
        axis_ = {};
        if (!logs_.empty()) {
            axis_.show_all();
        }
    }
    const TimeRange whole =
        logs_.empty() ? whole_of(journals) : TimeRange{0ns, std::max(logs_.front()->length(), logs_.back()->length())};
    const Duration present = logs_.empty() ? workspace.player().time() : workspace.player().time() % whole.to;
    axis_.follow(whole, present, !dragging_, logs_.empty());

    begin_part("timeline", place, {0, 0});
    imgui::push_font(gui_font(Font::small));
    const ImVec2 low(static_cast<float>(place.x) + std::round(ui(56)), static_cast<float>(place.y));
    const ImVec2 high(static_cast<float>(place.x + place.width) - std::round(ui(8)),
                      static_cast<float>(place.y + place.height) - std::round(ui(4)));
    const float lanes_top = low.y + std::round(ui(18));
    draw_ruler(low, {high.x, lanes_top}, !workspace.looped());
    draw_lanes(workspace, {low.x, lanes_top}, high);

    dragging_ = false;
    for (const bool on_ruler : {true, false}) {
        ImGui::SetCursorScreenPos({low.x, on_ruler ? low.y : lanes_top});
        ImGui::InvisibleButton(
            on_ruler ? "ruler" : "lanes",
            {std::max(high.x - low.x, 1.0F), std::max(on_ruler ? lanes_top - low.y : high.y - lanes_top, 1.0F)});
        name_control(on_ruler ? "Ruler" : "Timeline");
        take_pointer(workspace, actions, whole, on_ruler);
    }

    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto x_of = [&](Duration time) {
        return std::round(std::lerp(low.x, high.x, static_cast<float>(axis_.share_of(time))));
    };
    list.PushClipRect({low.x - ui(5), low.y}, {high.x + ui(5), high.y}, true);
    std::optional<TimeRange> range = workspace.looped();
    if (const Duration under = axis_.time_at((ImGui::GetIO().MousePos.x - low.x) / (high.x - low.x)); anchor_) {
        range = {std::min(*anchor_, under), std::max(*anchor_, under)};
    }
    if (range) {
        const float left = std::clamp(x_of(range->from), low.x, high.x);
        const float right = std::clamp(x_of(range->to), low.x, high.x);
        list.AddRectFilled({left, low.y}, {right, high.y}, ink(palette::notice.faded(0.14F)));
        list.AddRectFilled({left, lanes_top - ui(3)}, {right, lanes_top}, ink(palette::notice));
    }
    const float x = x_of(present);
    list.AddRectFilled({x, lanes_top}, {x + std::round(ui(1)), high.y}, ink(palette::text));
    list.AddTriangleFilled({x - ui(4), lanes_top - ui(5)}, {x + ui(5), lanes_top - ui(5)},
                           {x + ui(0.5), lanes_top + ui(1)}, ink(palette::text));
    list.PopClipRect();
    ImGui::PopFont();
    ImGui::End();
}

void Timeline::draw_ruler(ImVec2 low, ImVec2 high, bool has_hint) const {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const TimeRange shown = axis_.shown();
    const double step = round_step(in_seconds(shown.to - shown.from), std::max((high.x - low.x) / ui(72), 2.0F));
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(step) - 1e-6)));
    for (auto tick = static_cast<std::int64_t>(std::ceil(in_seconds(shown.from) / step));
         static_cast<double>(tick) * step <= in_seconds(shown.to); ++tick) {
        const double seconds = static_cast<double>(tick) * step;
        const float x = std::round(std::lerp(low.x, high.x, static_cast<float>(axis_.share_of(from_seconds(seconds)))));
        const std::string text = fmt::format("{:.{}f} s", seconds, decimals);
        list.AddRectFilled({x, low.y + ui(3)}, {x + 1, high.y}, ink(palette::line));
        if (x + ui(4) + ImGui::CalcTextSize(text.c_str()).x < high.x) {
            list.AddText({x + ui(4), low.y}, ink(palette::muted), text.c_str());
        }
    }
    const char* hint = has_hint ? "time" : "loop";
    list.AddText({low.x - ImGui::CalcTextSize(hint).x - ui(4), low.y}, ink(has_hint ? palette::muted : palette::notice),
                 hint);
}

void Timeline::draw_lanes(Workspace& workspace, ImVec2 low, ImVec2 high) const {
    if (!logs_.empty()) {
        draw_log_lanes(logs_, axis_, low, high);
        return;
    }
    const std::vector<Journal*> journals = workspace.player().journals();
    const Journal& edited = workspace.player().edited() != nullptr ? workspace.track().journal() : *journals.front();
    const bool has_plot = !edited.run().scene().plot.lines.empty() && high.y - low.y > ui(80);
    const float gap = std::round(ui(2));
    const float frames_bottom =
        has_plot ? std::round(std::lerp(low.y, high.y, journals.size() > 1 ? 0.58F : 0.5F)) : high.y + gap;
    for (std::size_t i = 0; i < journals.size(); ++i) {
        const auto edge = [&](std::size_t index) {
            return std::round(
                std::lerp(low.y, frames_bottom, static_cast<float>(index) / static_cast<float>(journals.size())));
        };
        Lane lane({low.x, edge(i)}, {high.x, edge(i + 1) - gap}, axis_);
        draw_frames(lane, *journals[i],
                    journals.size() == 1 ? "Frame time"
                    : i == 0             ? "A's frame time"
                                         : "B's frame time");
    }
    if (has_plot) {
        Lane lane({low.x, frames_bottom}, high, axis_);
        draw_plot(lane, edited);
    }
}

/// A click on a finding's mark starts a little before it.
void Timeline::play_log_from(Workspace& workspace, Actions& actions, Duration time) const {
    const LogTimeline& log = *logs_.back();
    Duration from = std::max(time, 1ns);
    for (const Finding& finding : log.findings) {
        if (std::abs(axis_.share_of(finding.time - log.log.start) - axis_.share_of(time)) * ImGui::GetItemRectSize().x <
            ui(6)) {
            from = run_up_to(log, finding.time);
        }
    }
    actions.later([&workspace, from] { workspace.run_again(from); });
}

void Timeline::take_pointer(Workspace& workspace, Actions& actions, TimeRange whole, bool on_ruler) {
    const ImGuiIO& io = ImGui::GetIO();
    const double share = (io.MousePos.x - ImGui::GetItemRectMin().x) / ImGui::GetItemRectSize().x;
    if (!ImGui::IsMousePosValid() || !(ImGui::IsItemHovered() || ImGui::IsItemActive() || ImGui::IsItemDeactivated())) {
        return;
    }
    const Duration under = std::clamp(axis_.time_at(std::clamp(share, -1.0, 2.0)), whole.from, whole.to);
    dragging_ = ImGui::IsItemActive() && share >= 0 && share <= 1;
    if (ImGui::IsItemActivated() && (on_ruler || io.KeyShift)) {
        anchor_ = under;
        actions.later([&workspace] { workspace.seek(workspace.player().time()); });
    }
    if (anchor_ && ImGui::IsItemDeactivated()) {
        const Duration anchor = std::exchange(anchor_, {}).value();
        if (std::abs(axis_.share_of(under) - axis_.share_of(anchor)) * ImGui::GetItemRectSize().x > ui(4)) {
            actions.later([&workspace, range = TimeRange{std::min(anchor, under), std::max(anchor, under)}] {
                workspace.loop(range);
            });
        } else {
            actions.later([&workspace, under] {
                workspace.loop(std::nullopt);
                workspace.seek(under);
            });
        }
    } else if (!anchor_ && !logs_.empty() && ImGui::IsItemActivated()) {
        play_log_from(workspace, actions, under);
    } else if (!anchor_ &&
               (ImGui::IsItemActivated() || (ImGui::IsItemActive() && (io.MouseDelta.x != 0 || !dragging_)))) {
        actions.later([&workspace, under] { workspace.seek(under); });
    }
    if (io.MouseWheel != 0) {
        axis_.zoom(std::pow(0.7, io.MouseWheel), std::clamp(share, 0.0, 1.0), whole);
    }

    if (on_ruler) {
        // With a loop, it would cover the button that records it.
        tooltip(workspace.looped() ? "" : "Drag along here to loop a range, and to record it. A click ends the loop");
    } else if (!ImGui::IsItemActive() && axis_.time_at(share) <= whole.to) {
        std::vector<std::string> parts;
        const std::vector<Journal*> journals = workspace.player().journals();
        parts.reserve(journals.size());
        for (const Journal* journal : journals) {
            parts.push_back((journals.size() == 1 ? ""
                             : parts.empty()      ? "A: "
                                                  : "B: ") +
                            (logs_.empty() ? describe_frame(*journal, journal->frame_at(under))
                                           : describe_frame(*journal->run().log(), under)));
        }
        ImGui::SetNextWindowPos({io.MousePos.x, ImGui::GetItemRectMin().y - ui(22)}, ImGuiCond_Always,
                                {static_cast<float>(share), 1});
        ImGui::BeginTooltip();
        label(join(parts, "\n\n"));
        ImGui::EndTooltip();
    }
}

} // namespace framelab
