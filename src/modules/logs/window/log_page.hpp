#pragma once

#include "modules/logs/reports/log_report.hpp"
#include "window/actions.hpp"

namespace framelab {

/// The diagnosis of the open logs, which takes the place of the picture and the timeline.
class LogPage {
public:
    explicit LogPage(Actions& actions) : actions_(actions) {}

    /// `swiped` is how far a finger has moved it.
    void draw(Rect place, float swiped);

private:
    void follow_logs();
    void draw_part(const Part& part);
    void draw_table(const Part& table);
    void draw_chart();
    void draw_buttons();

    Actions& actions_;
    std::uint64_t session_ = 0; ///< the one that the rest was made for
    std::vector<std::size_t> sides_;
    std::vector<NamedLog> logs_;
    Document report_;
    std::optional<Document> details_;
    std::optional<gl::Target> chart_;
    std::pair<float, Theme> chart_style_{};
};

} // namespace framelab
