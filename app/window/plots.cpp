#include "window/plots.hpp"

#include "scenes/readings.hpp"
#include "window/widgets.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <cmath>
#include <deque>

namespace framelab {
namespace {

constexpr std::size_t plotted_records = 96;

/// Takes room for a chart, and maps shares of it to the screen, with y up.
class Chart {
public:
    Chart() : corner_(ImGui::GetCursorScreenPos()), size_(ImGui::GetContentRegionAvail().x, ui(58)) {
        ImGui::Dummy(size_);
        list->AddRectFilled(corner_, {corner_.x + size_.x, corner_.y + size_.y}, palette::backdrop.packed(), ui(4));
    }

    /// `column` counts records from the left edge.
    [[nodiscard]] ImVec2 at(std::size_t column, double share) const {
        return {corner_.x + ui(2) + (size_.x - ui(4)) * static_cast<float>(column) / plotted_records,
                corner_.y + size_.y - ui(3) - (size_.y - ui(24)) * static_cast<float>(std::clamp(share, 0.0, 1.0))};
    }

    void caption(const std::string& scale, const std::vector<std::pair<std::string, Colour>>& legend) const {
        list->AddText({corner_.x + ui(6), corner_.y + ui(1)}, palette::muted.packed(), scale.c_str());
        float right = corner_.x + size_.x;
        for (auto entry = legend.rbegin(); entry != legend.rend(); ++entry) {
            right -= ImGui::CalcTextSize(entry->first.c_str()).x + ui(7);
            list->AddText({right, corner_.y + ui(1)}, entry->second.packed(), entry->first.c_str());
        }
    }

    ImDrawList* list = ImGui::GetWindowDrawList();

private:
    ImVec2 corner_;
    ImVec2 size_;
};

std::vector<const FrameRecord*> newest(const std::deque<FrameRecord>& records) {
    std::vector<const FrameRecord*> shown;
    for (std::size_t i = records.size() - std::min(records.size(), plotted_records); i < records.size(); ++i) {
        shown.push_back(&records[i]);
    }
    return shown;
}

std::string short_figure(double value) {
    return fmt::format(fmt::runtime(std::abs(value) < 10 ? "{:.2g}" : "{:.0f}"), value);
}

} // namespace

std::vector<float> plotted_readings(const Run& run) {
    const auto& lines = run.scene().plot.lines;
    std::vector<float> values(lines.size());
    flatten(run.simulation().readings(), [&](const std::string& name, const Json& value) {
        for (std::size_t i = 0; i < lines.size(); ++i) {
            if (lines[i].second == name) {
                values[i] = static_cast<float>(std::clamp(value.get<double>(), -1e15, 1e15));
            }
        }
    });
    return values;
}

void draw_frame_plot(const std::deque<FrameRecord>& records) {
    constexpr std::array colours{palette::text, palette::notice, Colour{0x66738f}};
    const std::vector<const FrameRecord*> shown = newest(records);
    label("Frame time", palette::muted);
    right_label(shown.empty() ? "" : fmt::format("{:.1f} ms", in_milliseconds(shown.back()->length)));
    Duration longest = 1ms;
    for (const FrameRecord* record : shown) {
        longest = std::max(longest, record->length);
    }
    const Chart chart;
    tooltip("Each picture drawn: stepping and drawing it, then the panel and the swap, then the wait for the next");
    for (std::size_t column = plotted_records - shown.size(); const FrameRecord* record : shown) {
        const std::array<Duration, 4> edges{0ns, record->work, record->work + record->swap, record->length};
        for (std::size_t part = 0; part < colours.size(); ++part) {
            const auto share = [&](Duration time) {
                return in_seconds(std::min(time, record->length)) / in_seconds(longest);
            };
            const ImVec2 top = chart.at(column, share(edges[part + 1]));
            const ImVec2 bottom = chart.at(column + 1, share(edges[part]));
            chart.list->AddRectFilled({std::round(top.x), top.y}, {std::round(bottom.x), bottom.y},
                                      colours[part].faded(0.8F).packed());
        }
        ++column;
    }
    chart.caption(fmt::format("0 to {} ms", short_figure(in_milliseconds(longest))),
                  {{"work", colours[0]}, {"swap", colours[1]}, {"sleep", palette::muted}});
}

void draw_reading_plot(const Plot& plot, const std::deque<FrameRecord>& records) {
    constexpr std::array colours{palette::naive, palette::correct, palette::third};
    std::vector<const FrameRecord*> shown = newest(records);
    std::erase_if(shown, [&](const FrameRecord* record) { return record->plotted.size() != plot.lines.size(); });
    label(plot.title, palette::muted);
    float least = 0;
    float most = 1;
    for (const FrameRecord* record : shown) {
        least =
            std::min(least, std::round(10 * *std::min_element(record->plotted.begin(), record->plotted.end())) / 10);
        most = std::max(most, *std::max_element(record->plotted.begin(), record->plotted.end()));
    }
    const Chart chart;
    std::vector<std::pair<std::string, Colour>> legend;
    for (std::size_t line = 0; line < plot.lines.size(); ++line) {
        legend.emplace_back(plot.lines[line].first, plot.lines.size() == 1 ? palette::notice : colours.at(line));
        for (std::size_t column = plotted_records - shown.size(); const FrameRecord* record : shown) {
            chart.list->PathLineTo(chart.at(++column, (record->plotted[line] - least) / (most - least)));
        }
        imgui::stroke_path(*chart.list, legend.back().second.packed(), ui(1.5), false);
    }
    chart.caption(short_figure(least) + " to " + short_figure(most), legend);
}

} // namespace framelab
