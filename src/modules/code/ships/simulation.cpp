#include "modules/code/ships/simulation.hpp"

#include "engine/cli/lesson_source.hpp"
#include "engine/run/run.hpp"

#include <nlohmann/json.hpp>

#include <numbers>

namespace framelab::code::ships {
namespace {

/// The end of a showing stays on screen this long.
constexpr Duration pause_between_showings = 1s;

void run_lanes(Showing& showing, std::size_t version, const Code& code, std::int64_t count, Progress& progress) {
    const Lesson& lesson = *showing.lesson;
    // Whether a step lands in the wall depends on the start. Multiples of the golden ratio spread the starts evenly.
    const double offset = lesson.drawing == Lesson::Drawing::wall
                              ? std::fmod(0.5 + static_cast<double>(count) * std::numbers::phi, 1.0)
                              : 0;
    for (Lane& lane : showing.lanes) {
        const double setback = offset * wall_speed * in_seconds(lane.plan.rate.period());
        std::vector<Duration> times = frame_times(lane.plan, lesson.length);
        times.pop_back();
        lane.paths.at(version) = Attempt{lesson, code, lane.plan, progress}.run(times, setback);
        lane.exact.clear();
        for (const Duration time : times) {
            lane.exact.push_back({time, lesson.exact(in_seconds(time), -setback)});
        }
    }
}

Code given_or_embedded(const std::string& text, const std::string& given_name, const std::string& file) {
    return text.empty() ? Code{file, std::string(lesson_source(file))} : Code{given_name, text};
}

/// Calls `run` on the code, and if that has an error and there is a fallback, on the fallback.
ShownCode run_or_fall_back(const Code& code, const std::string& fallback, const std::function<void(const Code&)>& run) {
    try {
        run(code);
        return {code.text};
    } catch (const CodeError& error) {
        if (fallback.empty()) {
            throw;
        }
        run({code.name, fallback});
        return {code.text, fallback, error};
    }
}

} // namespace

std::size_t Lane::frame_at(Duration time) const {
    return std::partition_point(exact.begin() + 1, exact.end(), [&](const Sample& each) { return each.time <= time; }) -
           exact.begin() - 1;
}

Ships::Ships(const Settings& settings, const Loader& loader) {
    const auto options = settings.as<Options>();
    const std::string name = options.code_file.empty() ? "code" : Path(options.code_file).filename().string();
    const std::vector<Schedule::Plan> plans = plans_of(settings, options.lanes, loader);
    Showing showing{.lesson = lesson_of(options), .hints = options.hints};
    showing.obstacle = options.is_exercise ? obstacle_to_exercise(options, loader.progress) : "";
    showing.is_exercise = options.is_exercise && showing.obstacle.empty();
    if (showing.lesson != nullptr || showing.is_exercise) {
        for (const Schedule::Plan& plan : plans) {
            showing.lanes.push_back({plan});
        }
    }
    const auto add_version = [&](const Code& given, const std::string& fallback, const auto& run) {
        showing.versions.push_back(run_or_fall_back(given, fallback, run));
    };
    if (showing.lesson != nullptr) {
        const Lesson& lesson = *showing.lesson;
        showing.length = lesson.length;
        showing.hints =
            options.hints.empty() ? std::vector<std::string>(lesson.hints.begin(), lesson.hints.end()) : options.hints;
        const auto run = [&](const Code& code) {
            const std::size_t version = showing.versions.size();
            if (version == 0 && (showing.is_exercise || !options.code.empty())) {
                showing.mark = Exercise(options, plans, loader.progress).mark(code, loader.progress);
            }
            for (Lane& lane : showing.lanes) {
                lane.readings.at(version) = lesson.reading.measure({lesson, code, lane.plan, loader.progress});
            }
            run_lanes(showing, version, code, 0, loader.progress);
        };
        add_version(given_or_embedded(options.code, name, fmt::format("{}_naive.lua", lesson.name)),
                    options.code_fallback, run);
        add_version(given_or_embedded(options.cure, "cure", fmt::format("{}_correct.lua", lesson.name)),
                    options.cure_fallback, run);
        // Only code that is known to be quick may run during a step.
        starts_vary_ = lesson.drawing == Lesson::Drawing::wall && options.code.empty() && options.cure.empty();
    } else if (showing.is_exercise) {
        const Exercise exercise(options, plans, loader.progress);
        add_version(given_or_embedded(options.code, name, "own.lua"), options.code_fallback,
                    [&](const Code& code) { showing.mark = exercise.mark(code, loader.progress); });
        showing.versions.push_back({options.cure});
    } else {
        add_version(given_or_embedded(options.code, name, "own.lua"), options.code_fallback, [&](const Code& code) {
            showing.verdict = check_code(code, plans, {own_length}, loader.progress);
        });
    }
    for (std::size_t lane = 0; lane < showing.mark.lanes.size(); ++lane) {
        showing.lanes[lane].mark = showing.mark.lanes[lane];
    }
    showing.mark.why = showing.versions[0].error ? "The code has an error." : showing.mark.why;
    showing.is_solved = !showing.mark.lanes.empty() && showing.mark.why.empty();
    showing.is_mended = showing.is_solved && !options.code.empty();
    showing_ = std::make_shared<const Showing>(std::move(showing));
}

std::vector<std::string> Ships::notes() const {
    return showing_->obstacle.empty() ? std::vector<std::string>()
                                      : std::vector{"The exercise is off, since " + showing_->obstacle + '.'};
}

void Ships::configure(const Settings& settings) {
    if (const bool hides = showing_->may_hide_cure() && !settings.as<Options>().shows_cure;
        hides != showing_->hides_cure) {
        Showing next = *showing_;
        next.hides_cure = hides;
        showing_ = std::make_shared<const Showing>(std::move(next));
    }
}

void Ships::step(const Frame& frame) {
    const Duration cycle = showing_->length + pause_between_showings;
    time_ = std::min(frame.time % cycle, showing_->length);
    if (std::exchange(count_, frame.time / cycle) != frame.time / cycle && starts_vary_) {
        Showing next = *showing_;
        Progress unshown;
        for (const std::size_t version : {0, 1}) {
            run_lanes(next, version, {std::string(next.lesson->name), next.versions[version].running}, count_, unshown);
        }
        showing_ = std::make_shared<const Showing>(std::move(next));
    }
}

Json Ships::readings() const {
    if (showing_->verdict) {
        Json json{{"lesson", "own"}};
        json.update(showing_->verdict->json());
        return json;
    }
    const Lesson* lesson = showing_->lesson;
    Json list = Json::array();
    for (const Lane& lane : showing_->lanes) {
        Json& entry = list.emplace_back(Json{{"fps", lane.plan.rate.value}});
        if (lesson != nullptr) {
            const std::size_t frame = lane.frame_at(time_);
            const auto of_cure = [&](double value) { return showing_->hides_cure ? Json() : Json(value); };
            entry.update({{"naive", lane.readings[0]},
                          {"correct", of_cure(lane.readings[1])},
                          {"naive_error", lane.error(0, frame)},
                          {"correct_error", of_cure(lane.error(1, frame))}});
        } else {
            entry["spread"] = lane.mark.error;
        }
        if (showing_->is_exercise) {
            entry["solved"] = lane.mark.is_right;
        }
    }
    Json json =
        lesson != nullptr ? Json{{"lesson", lesson->name}, {"exact", lesson->reading.exact}} : Json{{"lesson", "own"}};
    json["lanes"] = list;
    if (showing_->is_exercise) {
        json["solved"] = showing_->is_solved;
        json["why"] = showing_->mark.why;
    }
    return json;
}

std::vector<double> Ships::plotted() const {
    if (showing_->lesson == nullptr) {
        return {};
    }
    const Lane& lane = showing_->lanes.front();
    const std::size_t frame = lane.frame_at(time_);
    // Judder is an error in the step, not in the place.
    const bool of_step = showing_->lesson->drawing == Lesson::Drawing::speed && frame > 0;
    const auto error = [&](std::size_t version) {
        return lane.error(version, frame) - (of_step ? lane.error(version, frame - 1) : 0);
    };
    return showing_->hides_cure ? std::vector{error(0)} : std::vector{error(0), error(1)};
}

} // namespace framelab::code::ships
