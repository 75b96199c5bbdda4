// A session is what the window plays: one run, or the two sides of Compare.
#pragma once

#include "engine/image/image.hpp"
#include "engine/run/catalog.hpp"
#include "engine/run/journal.hpp"

#include <glm/vec2.hpp>

namespace framelab {

struct TimeRange {
    Duration from{};
    Duration to{};
    bool operator==(const TimeRange&) const = default;
};

/// A picture that a side shows in place of a run.
struct PictureFile {
    Path path;
    Image image;
    std::optional<Settings> settings{}; ///< if it is a screenshot
    bool is_file = false;               ///< or else a command has made it, and `path` is only its title
};

[[nodiscard]] std::shared_ptr<const PictureFile> read_picture_file(const Catalog& catalog, const Path& path);
/// The picture itself, if it has that size or is none.
[[nodiscard]] std::shared_ptr<const PictureFile> scaled_to_fit(std::shared_ptr<const PictureFile> picture, Size size);

struct Side {
    Journal journal; ///< which stands still while a picture is shown
    std::shared_ptr<const PictureFile> picture{};

    [[nodiscard]] const Run& run() const { return journal.run(); }
    /// The settings of what it shows. None for a picture that is no screenshot.
    [[nodiscard]] const Settings* shown_settings() const {
        return !picture ? &run().settings() : picture->settings ? &*picture->settings : nullptr;
    }
};

enum class CompareMode { side_by_side, wipe, flip, difference };
constexpr std::array<std::string_view, 4> compare_mode_names{"side-by-side", "wipe", "flip", "difference"};

/// How Compare shows its two sides.
struct CompareLook {
    CompareMode mode = CompareMode::side_by_side;
    double gain = 4;
    double wipe = 0.5;
    double zoom = 1;
    glm::dvec2 centre{0.5}; ///< the share of the picture that lies in the middle of a pane

    void archive(const Archive& stored);
    bool operator==(const CompareLook&) const = default;
};

/// What stays as it is when the sides run again.
struct Arrangement {
    std::size_t edited_side = 0;
    CompareLook look{};
    Assignments suggestion{}; ///< what side B was given unasked, until the user has a contrast of their own
    bool shows_page = false;  ///< a module's, such as a log's diagnosis, in place of the picture, until it plays
    std::optional<std::size_t> stop{}; ///< of the lecture, if the session was opened as one
    bool is_trial = false;             ///< a comparison that closes onto the one or two runs that were open
};

/// One run with its past, or for Compare two, which share one time. It is a value, and draws nothing.
class Session {
public:
    /// Refuses sides that cannot be shown together.
    explicit Session(std::vector<Side> sides, Arrangement arranged = {}, std::vector<Episode> hitches = {});

    Arrangement arrangement;
    /// The picture has the size that its settings give, and not the window's, until the session moves on.
    bool keeps_size = false;

    /// Its copies have the same one, and no other session has. A copy that is put back takes a new one.
    [[nodiscard]] std::uint64_t id() const { return id_; }
    void renew_id();
    [[nodiscard]] const std::vector<Side>& sides() const { return sides_; }
    [[nodiscard]] bool is_comparison() const { return sides_.size() > 1; }
    [[nodiscard]] const Side& edited() const { return sides_.at(arrangement.edited_side); }
    /// The journals of the sides that show a run.
    [[nodiscard]] std::vector<const Journal*> journals() const;
    /// The sides that have a trace. Two sides with the same one count once, as the side being edited.
    [[nodiscard]] std::vector<std::size_t> sides_with_traces() const;
    /// The settings that differ between the sides.
    [[nodiscard]] std::vector<const Setting*> differences() const;

    [[nodiscard]] Duration time() const { return time_; }
    /// The time from the first frame that every side still has, to the latest of any.
    [[nodiscard]] TimeRange past() const;
    [[nodiscard]] bool is_replaying() const;
    /// Whether the next frame's length is up to a clock. Otherwise a journal, a log or a virtual clock gives it.
    [[nodiscard]] bool follows_a_clock() const;
    /// How long until there is a new picture; none once every side has ended.
    [[nodiscard]] std::optional<Duration> planned_length() const;

    void step(Duration length);
    /// Steps through all the frames that begin by `time`.
    void play_until(Duration time);
    /// Steps to the next frame of any side.
    void step_frame();
    /// Steps to a moment at which both sides begin a frame, if one is near, so that a pause compares like with like.
    void step_to_shared_frame();
    /// Seeks to the last frame that had begun by `time`, of those that have been.
    void seek(Duration time);
    /// The same, and on a simulated screen, on to `time` itself.
    void seek_exactly(Duration time);

    /// See Journal::apply.
    void apply(std::size_t side, const Settings& settings, Journal::Looks looks);
    /// Changes a single run from a little while ago, and comes back, so that a new simulated screen has frames to show.
    void apply_in_advance(const Settings& settings);
    void fit_pictures(Size size, float density);
    void hitch_now();
    /// Those of `hitch_now`, which no setting holds.
    [[nodiscard]] const std::vector<Episode>& hitches() const { return hitches_; }

    void note_cost(std::int64_t frame, FrameCost cost) { sides_.front().journal.note_cost(frame, cost); }
    void note_screenshot();

private:
    [[nodiscard]] std::vector<Journal*> running();

    std::uint64_t id_ = 0;
    std::vector<Side> sides_;
    Duration time_{};
    std::vector<Episode> hitches_;
};

} // namespace framelab
