#include "modules/logs/window/log_page.hpp"

#include "engine/image/png.hpp"
#include "engine/render/imgui_compat.hpp"
#include "engine/run/policy_settings.hpp"
#include "engine/ui/widgets.hpp"
#include "modules/logs/reports/log_chart.hpp"
#include "modules/logs/window/log_actions.hpp"

namespace framelab::logs {

bool LogPage::is_in_front() const {
    return shows_diagnosis(window_.model);
}

std::pair<Image, std::string> LogPage::screenshot() const {
    return {log_chart_picture(window_.renderer, {1280, 720}, open_logs(window_.model.session())), "chart"};
}

void LogPage::save_report() const {
    const std::vector<NamedLog> logs = open_logs(window_.model.session());
    const Document page =
        in_sequence({report_on(logs), details_of(logs, step_options(window_.model.settings())), notes_on(logs)});
    const Path path = window_.free_name("report", ".html");
    OutputFile file(path);
    file.write(as_html(page, encode_png(screenshot().first), encode_png(narrow_chart_picture(window_.renderer, logs))));
    file.commit();
    window_.deliver(path);
}

void LogPage::follow_logs() {
    const Session& session = window_.model.session();
    const std::vector<std::size_t> sides = session.sides_with_traces();
    if (std::exchange(session_, session.id()) == session.id() && sides == sides_) {
        return;
    }
    sides_ = sides;
    logs_ = open_logs(session);
    report_ = in_sequence({report_on(logs_), notes_on(logs_)});
    details_.reset();
    chart_.reset();
    ImGui::SetScrollY(0);
}

void LogPage::draw(Rect place, float swiped) {
    begin_part("diagnosis", place, {18, 12}, true);
    follow_logs();
    for (const Part& part : report_) {
        draw_part(part);
        if (&part == report_.data()) {
            draw_buttons();
        }
    }
    if (button({"Details", "Every figure, each stutter and the step policies\n--details", details_.has_value()},
               ui(90))) {
        details_ = details_ ? std::nullopt : std::optional(details_of(logs_, step_options(window_.model.settings())));
    }
    for (const Part& part : details_ ? std::span(*details_) : std::span<Part>()) {
        draw_part(part);
    }
    if (swiped != 0) {
        ImGui::SetScrollY(ImGui::GetScrollY() - swiped);
    }
    ImGui::End();
}

void LogPage::draw_buttons() {
    if (button({"Save the report", "One web page, to attach to a bug report\n-o report.html"}, ui(130))) {
        window_.later([this] { save_report(); });
    }
    ImGui::SameLine();
    if (logs_.size() == 1 &&
        button({"Compare with...", "Opens a second log, and says what changed. You can also drop it here"}, ui(130))) {
        window_.later([this] { ask_for_log(); });
    } else if (logs_.size() == 2 &&
               button({"Only the second", "Shows the diagnosis and the cures of the second log"}, ui(130))) {
        window_.later([this] { keep_only_log(window_.model, 1); });
    }
}

void LogPage::draw_part(const Part& part) {
    ImGui::PushID(&part);
    switch (part.kind) {
    case Part::Kind::verdict:
    case Part::Kind::heading:
        ImGui::Dummy({0, part.kind == Part::Kind::heading ? ui(4) : 0});
        imgui::push_font(gui_font(Font::title));
        wrapped_label(part.text);
        ImGui::PopFont();
        break;
    case Part::Kind::finding:
        if (button({"Play it", "Plays from a second before"}, ui(60))) {
            window_.later([this, side = sides_.at(part.log), frame = part.frame] {
                play_logged_frame(window_.model, side, frame);
            });
        }
        ImGui::SameLine();
        ImGui::BeginGroup();
        wrapped_label(part.text, palette::notice);
        wrapped_label(naming_controls(part.advice), palette::muted);
        ImGui::EndGroup();
        break;
    case Part::Kind::text:
        wrapped_label(part.text);
        break;
    case Part::Kind::aside:
        wrapped_label(naming_controls(part.text), palette::muted);
        break;
    case Part::Kind::table:
    case Part::Kind::cures:
        draw_table(part);
        break;
    case Part::Kind::chart:
        draw_chart();
    }
    ImGui::PopID();
}

void LogPage::draw_table(const Part& table) {
    const std::size_t columns = table.rows[0].size();
    const bool is_narrow = ImGui::GetContentRegionAvail().x < ui(520);
    imgui::push_font(gui_font(is_narrow ? Font::small : Font::body));
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {ui(is_narrow ? 3 : 8), ui(1)});
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui(4), ui(2)});
    if (ImGui::BeginTable("table", static_cast<int>(columns), ImGuiTableFlags_SizingFixedFit)) {
        for (std::size_t row = 0; row < table.rows.size(); ++row) {
            for (std::size_t column = 0; column < columns; ++column) {
                const std::string& cell = table.rows[row][column];
                ImGui::TableNextColumn();
                if (table.kind == Part::Kind::cures && logs_.size() == 1 && row > 1 && column == 0) {
                    if (button({cell, "Plays the log from its start, as it was captured and with this cure"},
                               ui(is_narrow ? 150 : 220))) {
                        window_.later([this, row] { try_cure(window_.model, row - 1); });
                    }
                    continue;
                }
                const float spare = ImGui::GetContentRegionAvail().x - ImGui::CalcTextSize(cell.c_str()).x;
                ImGui::SetCursorPosX(ImGui::GetCursorPosX() +
                                     (table.holds_numbers(column) ? std::max(spare, 0.0F) : 0));
                label(cell, row == 0           ? palette::muted
                            : cell == "worse"  ? palette::naive
                            : cell == "better" ? palette::third
                                               : palette::text);
            }
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleVar(2);
    ImGui::PopFont();
}

void LogPage::draw_chart() {
    const bool has_work = logs_.size() == 1 && (logs_[0].diagnosis->log.has_cpu || logs_[0].diagnosis->log.has_gpu);
    const Size size{std::max(static_cast<int>(ImGui::GetContentRegionAvail().x), 16),
                    static_cast<int>(ui(has_work ? 320 : 190))};
    const std::pair style(ui(1), window_.model.settings().as<PictureOptions>().theme);
    if (!chart_ || chart_->size() != size || chart_style_ != style) {
        chart_style_ = style;
        Canvas canvas(window_.renderer, gl::sized(chart_, size, gl::Format::rgba8), style.first, style.second);
        canvas.clear(palette::backdrop);
        draw_log_chart(canvas, canvas.bounds().inset(2, 2), logs_);
        canvas.flush();
    }
    ImGui::Image(imgui::texture_id(chart_.value().texture().name()),
                 {static_cast<float>(size.width), static_cast<float>(size.height)});
}

} // namespace framelab::logs
