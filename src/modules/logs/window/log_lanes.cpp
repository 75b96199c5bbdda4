#include "engine/view/lane.hpp"
#include "modules/logs/reports/log_chart.hpp"
#include "modules/logs/window/log_actions.hpp"
#include "modules/logs/window/log_page.hpp"

namespace framelab::logs {
namespace {

struct Series {
    const LogTimeline* trace;
    const Peaks* values;
    std::string name;
    Colour colour;
};

void draw_series(Lane& lane, const std::string& title, const std::vector<Series>& all) {
    float most = 1;
    Lane::Legend legend;
    for (const Series& each : all) {
        most = std::max(
            most, each.trace->peak(*each.values, from_seconds(lane.across.least), from_seconds(lane.across.most)));
        legend.emplace_back(each.name, each.colour);
    }
    lane.scale(0, most, " ms");
    for (const auto& [trace, values, name, colour] : all) {
        draw_log_series(lane, *trace, *values, colour);
    }
    lane.caption(title, legend);
}

} // namespace

/// The whole of the log that a run plays, past and future; with two, one over the other.
void LogPage::draw_trace_lanes(Canvas& canvas, Box box, const Axis& seconds) {
    const std::vector<const Journal*> journals = window_.model.session().journals();
    const LogTimeline* first = log_of(journals.front()->run());
    const LogTimeline* last = log_of(journals.back()->run());
    const auto of_each = [&](Peaks LogTimeline::*series) -> std::vector<Series> {
        if (first == last) {
            return {{first, &(first->*series), "", palette::muted}}; // Blue is the CPU's.
        }
        return {{first, &(first->*series), "A", palette::naive},
                {last, &(last->*series), "B", palette::correct.faded(0.75F)}};
    };
    std::vector<std::pair<std::string, std::vector<Series>>> lanes{{"Frame time", of_each(&LogTimeline::lengths)}};
    if (first == last && first->log.has_display_times) {
        lanes[0].second.insert(lanes[0].second.begin(),
                               {first, &first->screen_gaps, "gap on screen", palette::series(4)});
    }
    if (first == last && (first->log.has_cpu || first->log.has_gpu)) {
        lanes.push_back(
            {"Work",
             {{first, &first->cpu, "CPU", palette::correct}, {first, &first->gpu, "GPU", palette::third.faded(0.8F)}}});
    }
    lanes.emplace_back("Animation error", of_each(&LogTimeline::error_sizes));
    lanes.resize(std::clamp<std::size_t>(static_cast<std::size_t>(box.height / 40), 1, lanes.size()));

    for (std::size_t i = 0; i < lanes.size(); ++i) {
        Lane lane(canvas, row_of(box, i, lanes.size()), seconds);
        draw_series(lane, lanes[i].first, lanes[i].second);
        for (const Duration mark : i == 0 ? last->marks() : std::vector<Duration>()) {
            lane.point_at(mark, palette::notice);
        }
    }
}

} // namespace framelab::logs
