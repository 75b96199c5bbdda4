// Marking an answer: against a lesson's exact curve, or against the curve of a lecturer's solution.
#pragma once

#include "modules/code/script/experiment.hpp"
#include "modules/code/ships/lessons.hpp"
#include "modules/code/ships/scene.hpp"

namespace framelab::code::ships {

/// How long code of the user's own runs.
constexpr Duration own_length = 2s;

struct Mark {
    struct Lane {
        double error = 0; ///< of its worst frame; in a lecturer's exercise, in percent of the curve's range
        bool is_right = false;
    };
    std::vector<Lane> lanes{};
    std::string why{};          ///< what is still wrong; empty if nothing is
    Verdict::Variable curves{}; ///< in a lecturer's exercise; their reference is the solution's
};

class Exercise {
public:
    /// Refuses a lecturer's solution that does not solve its own exercise.
    Exercise(const Options& options, std::vector<Schedule::Plan> plans, Progress& progress);
    Exercise(const Exercise&) = delete;
    Exercise& operator=(const Exercise&) = delete;
    ~Exercise() = default;

    /// Throws a CodeError for an answer that does not run. Several threads may call it at once.
    [[nodiscard]] Mark mark(const Code& answer, Progress& progress) const;

private:
    [[nodiscard]] Mark against_exact_curve(const Code& answer, Progress& progress) const;
    [[nodiscard]] Mark against_solution(const Code& answer, Progress& progress) const;

    const Lesson* lesson_;
    std::string variable_;
    std::vector<Schedule::Plan> plans_;
    double tolerance_;
    bool is_set_; ///< or else the user only edits a lesson, and is not told why it is wrong
    Code solution_;
    std::optional<Experiment> reference_; ///< of the solution
    std::size_t place_ = 0;
};

/// Null for code of the user's own.
[[nodiscard]] const Lesson* lesson_of(const Options& options);
/// Why nobody could solve the exercise that these options set. Empty if there is no such reason.
[[nodiscard]] std::string obstacle_to_exercise(const Options& options, Progress& progress);

} // namespace framelab::code::ships
