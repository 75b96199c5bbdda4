// The journal, which lets the timeline go back to any past frame.
#pragma once

#include "engine/run/run.hpp"

namespace framelab {

/// Where the time of a frame went, in the window. The rest of it was slept.
struct FrameCost {
    using Time = std::chrono::duration<float, std::milli>;

    Time cpu{};
    Time gpu{};
    Time vsync{}; ///< waiting for the screen to take the picture
};

/// A run and its past. It notes each frame's length and each edit, and keeps a copy of the run now and then, so that it
/// can make any frame again. Behind the latest frame, a step replays what was noted, and a change of motion starts a
/// new future. Copies of a journal share all that they have in common, so a copy is cheap.
class Journal {
public:
    /// What the timeline shows of a frame.
    struct Entry {
        Duration time{};
        FrameCost cost{};
        bool hitch : 1 = false; ///< it was planned to be a long one
        bool edited : 1 = false;
        bool saved : 1 = false; ///< as a screenshot
    };

    /// Eleven minutes at 144 fps. Older frames fall off.
    static constexpr std::int64_t frames_kept = 98'304;

    explicit Journal(Run run);
    /// Plays a stored journal again, up to its present frame. Throws on JSON that is none.
    [[nodiscard]] static Journal from_json(const Scene& scene, Json stored, const Loader& loader);
    /// The journal from the checkpoint before its last `most_frames`, or else from that before the present frame.
    [[nodiscard]] Json json(std::int64_t most_frames) const;
    void add_to(Footprint& footprint) const;

    /// The run at the present frame.
    [[nodiscard]] const Run& run() const { return run_; }
    [[nodiscard]] std::int64_t present() const { return run_.frame().index; }
    [[nodiscard]] std::int64_t first() const { return stretches_.front().first; }
    [[nodiscard]] std::int64_t latest() const {
        return stretches_.back().first + std::ssize(stretches_.back().frames->entries) - 1;
    }
    [[nodiscard]] bool is_replaying() const { return present() < latest(); }
    [[nodiscard]] const Entry& entry(std::int64_t frame) const;
    [[nodiscard]] float plotted(std::int64_t frame, std::size_t line) const;
    /// The last frame that starts by `time`, or the first.
    [[nodiscard]] std::int64_t frame_at(Duration time) const;
    /// The frame whose delta time covers `time`: the first that starts no earlier, or the latest.
    [[nodiscard]] std::int64_t frame_covering(Duration time) const {
        return std::min(frame_at(time) + (entry(frame_at(time)).time < time ? 1 : 0), latest());
    }
    /// How long the present frame lasted, or is meant to.
    [[nodiscard]] Duration planned_length() const;

    void step(std::optional<Duration> measured = std::nullopt);
    void seek(std::int64_t frame);
    /// See Run::wait_until.
    void wait_until(Duration time) { run_.wait_until(time); }
    /// Whether a change to the picture alone, such as an orbit, is an event of this frame or holds for all frames.
    enum class Looks { from_now_on, at_all_times };
    /// Takes settings that differ only in what applies live. Only a change of motion starts a new future. Settings of
    /// the window, such as slow motion, always hold for all frames, and so do looks while the past is replayed.
    void apply(const Settings& settings, Looks looks = Looks::from_now_on);
    void hitch_now();
    void note_cost(std::int64_t frame, FrameCost cost);
    void note_screenshot() { edited_entry(present()).saved = true; }

private:
    using Values = std::vector<std::pair<const Setting*, std::vector<std::string>>>;
    /// Made at a frame, before it is drawn.
    struct Edit {
        std::int64_t frame;
        Values values{};
        bool hitch = false;
    };
    /// A copy of the run as it came to a frame, and the edits from there to the next copy.
    struct Checkpoint {
        Run start;
        std::vector<Edit> edits{};
        std::size_t bytes = 0; ///< of the edits
    };
    struct Frames {
        std::vector<Entry> entries;
        std::vector<float> plotted;
    };
    /// A checkpoint, and the frames from it to the next.
    struct Stretch {
        std::int64_t first;
        CopyOnWrite<Checkpoint> checkpoint;
        CopyOnWrite<Frames> frames{};
    };

    static void assign(Run& run, const Values& values);
    void rewrite_past(const Values& values);
    void add_checkpoint();
    [[nodiscard]] Entry& edited_entry(std::int64_t frame);
    void write_entry();
    void write_edit(Edit edit);
    void forget_future();
    void forget_oldest();
    void replay_step();
    void replay_edits();
    [[nodiscard]] std::size_t stretch_of(std::int64_t frame) const;

    Run run_;
    std::size_t lines_;
    std::vector<Stretch> stretches_;
};

} // namespace framelab
