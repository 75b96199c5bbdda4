#pragma once

#include "modules/code/ships/exercise.hpp"

#include <array>

namespace framelab::code::ships {

/// A simulated machine with its own frames. Where there are two of something, the naive comes before the correct.
struct Lane {
    Schedule::Plan plan{};
    std::array<double, 2> readings{};
    std::array<Samples, 2> paths{}; ///< every frame of a showing
    Samples exact{};
    Mark::Lane mark{}; ///< of the first version, if it is the user's or in an exercise

    /// The last frame that has begun by `time`.
    [[nodiscard]] std::size_t frame_at(Duration time) const;
    [[nodiscard]] double error(std::size_t version, std::size_t frame) const {
        return paths.at(version)[frame].value - exact[frame].value;
    }
};

/// One showing of a lesson, run ahead from start to end, so that no Lua state need be kept.
struct Showing {
    const Lesson* lesson = nullptr; ///< none for the user's own code, which has a verdict or is an exercise
    std::vector<ShownCode> versions{};
    std::vector<Lane> lanes{};
    std::optional<Verdict> verdict{};
    Mark mark{};
    std::vector<std::string> hints{};
    std::string obstacle{}; ///< to an exercise that was asked for
    Duration length = own_length;
    bool is_exercise = false;
    bool is_solved = false; ///< the first version is right in every lane
    bool is_mended = false; ///< by code of the user's
    bool hides_cure = false;

    [[nodiscard]] bool may_hide_cure() const { return is_exercise && !is_solved; }
    [[nodiscard]] const std::string& variable() const {
        return lesson != nullptr ? lesson->variable : mark.curves.name;
    }
    /// How many of the versions may be seen.
    [[nodiscard]] std::size_t versions_shown() const { return hides_cure ? 1 : versions.size(); }
};

class Ships final : public CopyableSimulation<Ships> {
public:
    Ships(const Settings& settings, const Loader& loader);

    void configure(const Settings& settings) override;
    void step(const Frame& frame) override;
    [[nodiscard]] Json readings() const override;
    [[nodiscard]] std::vector<double> plotted() const override;
    /// It follows from the time alone.
    void archive(const Archive& /*state*/, const Frame& frame) override { step(frame); }

    [[nodiscard]] std::span<const ShownCode> code() const override {
        return std::span(showing_->versions).first(showing_->lesson != nullptr ? showing_->versions_shown() : 1);
    }
    [[nodiscard]] std::vector<std::string> notes() const override;
    [[nodiscard]] Assignments corrections() const override {
        return showing_->obstacle.empty() ? Assignments() : Assignments{{"exercise", "off"}};
    }

    [[nodiscard]] const Showing& showing() const { return *showing_; }
    /// Since this showing began, up to its length.
    [[nodiscard]] Duration time() const { return time_; }

private:
    std::shared_ptr<const Showing> showing_;
    bool starts_vary_ = false;
    std::int64_t count_ = 0;
    Duration time_{};
};

} // namespace framelab::code::ships
