#pragma once

#include "engine/core/time.hpp"

#include <array>
#include <deque>
#include <optional>
#include <string_view>
#include <vector>

// A simulated machine: a CPU, a GPU, a queue of buffers and a screen. docs/display.md states the model.

namespace framelab {

enum class PresentMode { off, immediate, fifo, relaxed, mailbox, composed, vrr };
constexpr std::array<std::string_view, 7> present_names{"off",     "immediate", "fifo", "relaxed",
                                                        "mailbox", "composed",  "vrr"};
/// What players call them.
constexpr std::array<std::string_view, 7> present_titles{
    "no simulated screen", "vsync off", "vsync on", "adaptive vsync", "fast sync", "windowed", "G-Sync or FreeSync"};

/// What AMD calls low framerate compensation.
enum class FrameDoubling { automatic, off };

struct PresentConfig {
    PresentMode present = PresentMode::off;
    Hertz refresh{60}; ///< under vrr, the most
    Hertz vrr_min{48};
    int buffers = 3;   ///< the one on screen included
    int in_flight = 1; ///< frames that the CPU may have begun and the GPU not finished
    FrameDoubling doubling = FrameDoubling::automatic;

    [[nodiscard]] bool is_on() const { return present != PresentMode::off; }
    [[nodiscard]] bool drops_frames() const {
        return present == PresentMode::mailbox || present == PresentMode::composed;
    }
    [[nodiscard]] bool doubles_frames() const {
        return doubling == FrameDoubling::automatic && refresh.value >= 2 * vrr_min.value;
    }
    bool operator==(const PresentConfig&) const = default;
};

struct Work {
    Duration cpu{};
    Duration gpu{};
};

/// One frame's way through the machine.
struct Passage {
    /// What it waited for last, before it could start.
    enum class Held : std::uint8_t { by_cpu, by_gpu, by_cap };

    Duration start{}; ///< input is read, and the simulation steps
    Work work{};
    Duration done{};  ///< by the GPU
    Duration shown{}; ///< first; or when it would have been
    Held held = Held::by_cpu;
    bool dropped = false;
    bool tears = false;

    [[nodiscard]] Duration cpu_end() const { return start + work.cpu; }
    [[nodiscard]] Duration gpu_start() const { return done - work.gpu; }
};

/// Rows of one refresh that show one frame: from `top`, a share of the height, to the next strip.
struct Strip {
    std::int64_t frame = 0;
    double top = 0;
    bool operator==(const Strip&) const = default;
};

class Pipeline {
public:
    /// How long a frame's passage is remembered after it was shown.
    static constexpr Duration memory = 2s;

    /// All that it remembers, for a screenshot to keep.
    struct State {
        std::int64_t first = 0;
        std::deque<Passage> passages{};
        Duration cap_base{};
        std::int64_t since_base = 0;
    };

    /// Begins with frame number `first`, at `start`, on an idle machine.
    Pipeline(PresentConfig machine, std::optional<Hertz> cap, std::int64_t first, Duration start, Work work);
    /// Refuses a state that no pipeline could have been in.
    Pipeline(PresentConfig machine, std::optional<Hertz> cap, State state);

    /// The cap's deadlines count from the newest frame, if it is another.
    void set_cap(std::optional<Hertz> cap);
    [[nodiscard]] Duration next_start() const { return next_start_; }
    /// Starts the next frame.
    void enter(Work work);
    /// Forgets what was shown longer ago than `memory`, but nothing from frame `kept` on.
    void forget_old(std::int64_t kept);

    [[nodiscard]] const PresentConfig& machine() const { return machine_; }
    [[nodiscard]] std::optional<Hertz> cap() const { return cap_; }
    [[nodiscard]] const State& state() const { return state_; }
    [[nodiscard]] std::int64_t first() const { return state_.first; }
    [[nodiscard]] std::int64_t newest() const { return first() + std::ssize(state_.passages) - 1; }
    [[nodiscard]] const Passage& operator[](std::int64_t frame) const { return state_.passages[frame - first()]; }

    // The screen, at any time before the next frame starts.

    /// When the scan began that is the last to begin by `time`.
    [[nodiscard]] Duration scan_by(Duration time) const;
    /// When the last scan began that has ended by `time`.
    [[nodiscard]] Duration whole_scan_by(Duration time) const;
    /// What the scan that began at `scan` has shown by `time`, from the top down.
    [[nodiscard]] std::vector<Strip> strips(Duration scan, Duration time) const;
    /// The next moment after `time` at which the last whole refresh may be another.
    [[nodiscard]] Duration next_change(Duration time) const;
    /// The last frame that was shown by `time`; before any, the first.
    [[nodiscard]] std::int64_t on_screen(Duration time) const;

private:
    void add(Duration start, Passage::Held held, Work work);
    void plan_next();
    [[nodiscard]] Duration first_shown(Duration done) const;
    /// Under vrr, when the last scan of a frame began, of those that begin by `time`.
    [[nodiscard]] Duration rescan_by(std::int64_t frame, Duration time) const;
    /// The frame `count` before the one that is being added, if there was one.
    [[nodiscard]] const Passage* before(int count) const;

    PresentConfig machine_;
    std::optional<Hertz> cap_;
    State state_;
    Duration next_start_{};
    Passage::Held next_held_{};
};

} // namespace framelab
