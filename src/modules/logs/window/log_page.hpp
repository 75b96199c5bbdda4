#pragma once

#include "engine/ui/page.hpp"
#include "modules/logs/reports/log_report.hpp"

namespace framelab::logs {

/// The window's part for frame logs: their controls, their lanes, and the diagnosis, which takes the picture's place.
class LogPage final : public Page {
public:
    explicit LogPage(PageContext& window) : window_(window) {}

    void add_controls(Slot slot, Settings& settings) override;
    void draw_trace_lanes(Canvas& canvas, Box box, const Axis& seconds) override;
    [[nodiscard]] bool is_in_front() const override;
    void draw(Rect place, float swiped) override;
    [[nodiscard]] std::pair<Image, std::string> screenshot() const override;

private:
    /// What the panel shows while a frame log is open.
    void draw_panel(Settings& settings);
    /// The buttons that open one.
    void draw_offer();
    void ask_for_log();
    void save_report() const;
    void follow_logs();
    void draw_part(const Part& part);
    void draw_table(const Part& table);
    void draw_chart();
    void draw_buttons();

    PageContext& window_;
    std::uint64_t session_ = 0; ///< the one that the rest was made for
    std::vector<std::size_t> sides_;
    std::vector<NamedLog> logs_;
    Document report_;
    std::optional<Document> details_;
    std::optional<gl::Target> chart_;
    std::pair<float, Theme> chart_style_{};
};

} // namespace framelab::logs
