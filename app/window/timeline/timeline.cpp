#include "window/timeline/timeline.hpp"

#include "engine/core/text.hpp"
#include "engine/platform/system.hpp"
#include "engine/ui/widgets.hpp"
#include "window/model/navigation.hpp"

namespace framelab {
namespace {

std::vector<const Trace*> traces_of(const std::vector<const Journal*>& journals) {
    std::vector<const Trace*> traces;
    for (const Journal* journal : journals) {
        if (!journal->run().plays_trace()) {
            return {};
        }
        traces.push_back(journal->run().trace());
    }
    return traces;
}

} // namespace

void Timeline::draw(Rect place, bool is_short_of_time) {
    const Session& session = workspace_.session();
    if (session.journals().empty()) {
        return;
    }
    if (const std::vector<const Trace*> before = std::exchange(traces_, traces_of(session.journals()));
        before != traces_) {
        axis_ = {};
        if (!traces_.empty()) {
            axis_.show_all();
        }
    }
    const TimeRange whole = traces_.empty()
                                ? session.past()
                                : TimeRange{0ns, std::max(traces_.front()->length(), traces_.back()->length())};
    const Duration present = traces_.empty() || session.time() == whole.to ? session.time() : session.time() % whole.to;
    axis_.follow(whole, present, !dragging_, traces_.empty());

    // Its picture changes little from one frame to the next, so the scene gets the time where there is not enough.
    const Duration now = actions_.host.clock().now();
    const bool is_kept = is_short_of_time && picture_ && picture_->size() == place.size() && now < drawn_at_ + 80ms;
    const gl::Target& picture = gl::sized(picture_, place.size(), gl::Format::rgba8);
    Canvas canvas(actions_.stage.renderer(), picture, ui(1), workspace_.settings().as<PictureOptions>().theme);

    const Axis seconds{in_seconds(axis_.shown().from), in_seconds(axis_.shown().to), " s"};
    const PlotArea ruler{canvas, {56, 0, std::max(canvas.bounds().width - 64, 1.0F), 18}, seconds, {}};
    const Box lanes{ruler.box.x, ruler.box.bottom(), ruler.box.width, std::max(canvas.bounds().height - 22, 1.0F)};

    begin_part("timeline", place, {0, 0});
    dragging_ = false;
    for (const bool on_ruler : {true, false}) {
        const Box box = on_ruler ? ruler.box : lanes;
        ImGui::SetCursorPos({std::round(ui(box.x)), std::round(ui(box.y))});
        ImGui::InvisibleButton(on_ruler ? "ruler" : "lanes", {std::ceil(ui(box.width)), std::round(ui(box.height))});
        name_control(on_ruler ? "Ruler" : "Timeline");
        take_pointer(whole, on_ruler);
    }
    std::optional<TimeRange> range = workspace_.playback().looped();
    if (anchor_ && ImGui::IsMousePosValid()) {
        const Duration under =
            axis_.time_at((ImGui::GetIO().MousePos.x - ImGui::GetItemRectMin().x) / ImGui::GetItemRectSize().x);
        range = {std::min(*anchor_, under), std::max(*anchor_, under)};
    }
    ImGui::End();

    if (!is_kept) {
        canvas.clear(palette::card);
        draw_ruler(ruler);
        draw_lanes(canvas, lanes, seconds);
        draw_markers(ruler, lanes, range, present);
        canvas.flush();
        drawn_at_ = now;
    }
    picture.present(place, actions_.host.size());
}

void Timeline::draw_markers(const PlotArea& ruler, Box lanes, std::optional<TimeRange> range, Duration present) const {
    Canvas& canvas = ruler.canvas;
    const auto x_of = [&](Duration time) { return ruler.place(in_seconds(time), 0).x; };
    if (range) {
        const float width = x_of(range->to) - x_of(range->from);
        canvas.rect({x_of(range->from), 0, width, lanes.bottom()}, palette::notice.faded(0.14F));
        canvas.rect({x_of(range->from), lanes.y - 3, width, 3}, palette::notice);
    }
    if (present >= axis_.shown().from && present <= axis_.shown().to) {
        canvas.rect({x_of(present), lanes.y, 1, lanes.height}, palette::text);
        ruler.pointer({x_of(present) + 0.5F, lanes.y + 1}, 7, palette::text);
    }
}

void Timeline::draw_ruler(const PlotArea& ruler) const {
    Canvas& canvas = ruler.canvas;
    const Axis axis = ruler.across.divided(std::max(ruler.box.width / 72, 2.0F));
    const int decimals = std::max(0, static_cast<int>(std::ceil(-std::log10(axis.step) - 1e-6)));
    for (const double tick : axis.ticks()) {
        const float x = ruler.place(tick, 0).x;
        const std::string text = fmt::format("{:.{}f} s", tick, decimals);
        canvas.rect({x, 3, 1 / canvas.scale(), ruler.box.height - 3}, palette::line);
        if (x + 4 + canvas.text_width(text, Font::small) < ruler.box.right()) {
            canvas.text({x + 4, 0}, text, {.font = Font::small, .colour = palette::muted});
        }
    }
    const bool loops = workspace_.playback().looped().has_value();
    canvas.text({ruler.box.x - 4, 0}, loops ? "loop" : "time",
                {.font = Font::small, .colour = loops ? palette::notice : palette::muted, .align = Align::right});
}

void Timeline::draw_lanes(Canvas& canvas, Box box, const Axis& seconds) const {
    if (!traces_.empty()) {
        for (const auto& page : actions_.pages) {
            page->draw_trace_lanes(canvas, box, seconds);
        }
        return;
    }
    const Session& session = workspace_.session();
    const std::vector<const Journal*> journals = session.journals();
    const Journal& edited = session.edited().picture ? *journals.front() : session.edited().journal;
    const bool has_plot = edited.run().scene().plot.lines_shown(edited.run()) > 0 && box.height > 30;
    // With room for one lane, an audience gets the plot, unless long frames are the point. Anyone else gets the frames.
    const FrameOptions& options = edited.run().options();
    const bool has_long_frames =
        options.hitch_every > 0ns || !options.hitches.empty() || edited.run().simulation().work();
    if (workspace_.state().presenting && has_plot && !has_long_frames && box.height < 56 && journals.size() == 1) {
        Lane lane(canvas, box, seconds);
        draw_plot(lane, edited, "");
        return;
    }
    Box frames = box;
    if (has_plot && box.height > (journals.size() == 1 ? 56 : 80)) {
        frames.height = std::round(box.height * (journals.size() > 1 ? 0.58F : box.height > 80 ? 0.5F : 0.39F)) - 2;
        Lane lane(canvas, {box.x, frames.bottom() + 2, box.width, box.height - frames.height - 2}, seconds);
        draw_plot(lane, edited, journals.size() == 1 ? "" : &edited == journals.front() ? "A: " : "B: ");
    }
    for (std::size_t i = 0; i < journals.size(); ++i) {
        Lane lane(canvas, row_of(frames, i, journals.size()), seconds);
        draw_frames(lane, *journals[i],
                    journals.size() == 1 ? "Frame time"
                    : i == 0             ? "A's frame time"
                                         : "B's frame time");
    }
}

/// A click on a mark starts a little before it.
void Timeline::play_trace_from(Duration time) const {
    Duration from = std::max(time, 1ns);
    for (const Duration mark : traces_.back()->marks()) {
        if (std::abs(axis_.share_of(mark) - axis_.share_of(time)) * ImGui::GetItemRectSize().x < ui(6)) {
            from = std::max<Duration>(mark - 1s, 1ns);
        }
    }
    actions_.later([this, from] { workspace_.run_again(from, {}); });
}

void Timeline::take_pointer(TimeRange whole, bool on_ruler) {
    const ImGuiIO& io = ImGui::GetIO();
    const double share = (io.MousePos.x - ImGui::GetItemRectMin().x) / ImGui::GetItemRectSize().x;
    if (!ImGui::IsMousePosValid() || !(ImGui::IsItemHovered() || ImGui::IsItemActive() || ImGui::IsItemDeactivated())) {
        return;
    }
    const Duration under = std::clamp(axis_.time_at(std::clamp(share, -1.0, 2.0)), whole.from, whole.to);
    dragging_ = ImGui::IsItemActive() && share >= 0 && share <= 1;
    if (ImGui::IsItemActivated() && (on_ruler || io.KeyShift)) {
        anchor_ = under;
        actions_.later([this] { workspace_.playback().seek(workspace_.session().time()); });
    }
    if (anchor_ && ImGui::IsItemDeactivated()) {
        const Duration anchor = std::exchange(anchor_, {}).value();
        if (std::abs(axis_.share_of(under) - axis_.share_of(anchor)) * ImGui::GetItemRectSize().x > ui(4)) {
            actions_.later([this, range = TimeRange{std::min(anchor, under), std::max(anchor, under)}] {
                loop_range(workspace_, range);
            });
        } else {
            actions_.later([this, under] {
                workspace_.playback().loop(std::nullopt);
                workspace_.playback().seek_to_bar(under);
            });
        }
    } else if (!anchor_ && !traces_.empty() && ImGui::IsItemActivated()) {
        play_trace_from(under);
    } else if (!anchor_ &&
               (ImGui::IsItemActivated() || (ImGui::IsItemActive() && (io.MouseDelta.x != 0 || !dragging_)))) {
        actions_.later([this, under] { workspace_.playback().seek_to_bar(under); });
    }
    if (io.MouseWheel != 0) {
        axis_.zoom(std::pow(0.7, io.MouseWheel), std::clamp(share, 0.0, 1.0), whole);
    }

    if (on_ruler) {
        // With a loop, it would cover the button that records it.
        tooltip(workspace_.playback().looped() ? ""
                : is_in_browser                ? "Drag along here to loop a range. A click ends the loop"
                                : "Drag along here to loop a range, and to record it. A click ends the loop");
    } else if (!ImGui::IsItemActive() && axis_.time_at(share) <= whole.to) {
        std::vector<std::string> parts;
        const std::vector<const Journal*> journals = workspace_.session().journals();
        parts.reserve(journals.size());
        for (const Journal* journal : journals) {
            parts.push_back((journals.size() == 1 ? ""
                             : parts.empty()      ? "A: "
                                                  : "B: ") +
                            (traces_.empty()
                                 ? describe_frame(*journal, journal->frame_covering(under))
                                 : journal->run().trace()->describe_frame(journal->run().trace()->frame_at(under))));
        }
        // Under a finger it stays, so it must be clear of the buttons above the ruler.
        ImGui::SetNextWindowPos({io.MousePos.x, ImGui::GetItemRectMin().y - ui(pointer_is_a_finger() ? 56 : 22)},
                                ImGuiCond_Always, {static_cast<float>(share), 1});
        ImGui::BeginTooltip();
        label(join(parts, "\n\n"));
        ImGui::EndTooltip();
    }
}

} // namespace framelab
