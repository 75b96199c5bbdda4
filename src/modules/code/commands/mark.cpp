#include "engine/cli/lecture.hpp"
#include "engine/core/limits.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/parallel.hpp"
#include "engine/run/readings.hpp"
#include "modules/code/commands/commands.hpp"
#include "modules/code/ships/exercise.hpp"

#include <nlohmann/json.hpp>

#include <set>

namespace framelab::code {
namespace {

constexpr std::size_t most_answers = 10'000;

struct MarkOptions {
    std::size_t stop = 1;
};

bool sets_an_exercise(const Stop& stop) {
    const SavedRun* run = stop.shown.runs.empty() ? nullptr : &stop.shown.runs.front();
    return run != nullptr && run->scene->code && run->settings.matches(run->scene->code->exercise);
}

const Stop& exercise_in(const Lecture& lecture, std::size_t number) {
    const Stop* stop = number <= lecture.stops.size() ? &lecture.stops[number - 1] : nullptr;
    if (stop != nullptr && !stop->fault.empty()) {
        throw Error(stop->fault);
    }
    if (stop == nullptr || !sets_an_exercise(*stop)) {
        std::vector<std::string> others;
        for (std::size_t i = 0; i < lecture.stops.size(); ++i) {
            if (sets_an_exercise(lecture.stops[i])) {
                others.push_back(fmt::format("--stop {} ({})", i + 1, lecture.stops[i].title));
            }
        }
        fail("{}: stop {} is no exercise; {}", lecture.file.string(), number,
             others.empty() ? "none of its stops has --exercise on" : "give " + join(others, " or "));
    }
    return *stop;
}

/// A folder stands for its .lua files, since the shells of Windows expand no `*`.
Words answers_in(std::span<const std::string> operands) {
    Words files;
    for (const std::string& operand : operands) {
        std::set<std::string> inside;
        std::error_code no_folder;
        for (const auto& file : std::filesystem::directory_iterator(operand, no_folder)) {
            if (extension_of(file.path()) == ".lua") {
                inside.insert(file.path().string());
            }
        }
        std::ranges::copy(inside.empty() ? std::set{operand} : inside, std::back_inserter(files));
    }
    return files;
}

/// Empty if the file solves the exercise.
std::string why_unsolved(const ships::Exercise& exercise, const Path& file) {
    try {
        // Reading a pipe or a device might never end.
        if (std::error_code missing; is_other(file, missing)) {
            return "It is no plain file.";
        }
        Progress unshown;
        return exercise.mark(read_code(file), unshown).why;
    } catch (const CodeError& error) {
        return error.line > 0 ? fmt::format("Line {}: {}", error.line, error.cause) : "The code " + error.cause;
    } catch (const Error& error) {
        return error.what();
    }
}

Exit run_mark(const Call& call) {
    std::optional<OutputFile> csv;
    if (call.arguments.has("csv")) {
        csv.emplace(call.output("csv", {".csv", ".txt"}));
    }
    const Words files = answers_in(std::span(call.arguments.operands).subspan(1));
    const Lecture lecture = read_lecture(call.catalog, call.arguments.operands[0], FaultyStops::kept);
    const Stop& stop = exercise_in(lecture, call.settings.as<MarkOptions>().stop);
    const Settings& settings = stop.shown.runs.front().settings;
    const auto options = settings.as<ships::Options>();
    AssetStore store;
    Progress progress(Progress::Shown::on_terminal);
    const ships::Exercise exercise = with_context(stop.place, [&] {
        if (const std::string obstacle = obstacle_to_exercise(options, progress); !obstacle.empty()) {
            fail("the stop is no exercise, since {}", obstacle);
        }
        return ships::Exercise(options, plans_of(settings, options.lanes, {store, progress}), progress);
    });

    std::vector<std::string> whys(files.size());
    std::atomic<std::size_t> done = 0;
    parallel_for(files.size(), all_cores(), [&](std::size_t i) {
        whys[i] = why_unsolved(exercise, files[i]);
        progress.report("Marking", static_cast<double>(++done) / static_cast<double>(files.size()));
    });
    progress.erase_line();

    Json answers = Json::array();
    std::string rows = "file,solved,why\n";
    const int width = std::max(columns_in(std::ranges::max(files, {}, columns_in)), columns_in("file"));
    std::string table = fmt::format("{:{}}  solved  why\n", "file", width);
    for (std::size_t i = 0; i < files.size(); ++i) {
        answers.push_back({{"file", files[i]}, {"solved", whys[i].empty()}, {"why", whys[i]}});
        rows += fmt::format("{},{},{}\n", csv_cell(files[i]), whys[i].empty(), csv_cell(whys[i]));
        // An answer's own error message must not pass for another row.
        std::string row = fmt::format("{:{}}  {:6}  {}", files[i], width, whys[i].empty() ? "yes" : "no", whys[i]);
        std::ranges::replace(row, '\n', ' ');
        table += printable(trim(row)) + '\n';
    }
    if (csv) {
        csv->write(rows);
        csv->commit();
    }
    call.print({{"answers", answers}}, fmt::format("{}\n{} of {} solved \"{}\".\n", table, std::ranges::count(whys, ""),
                                                   counted(files.size(), "answer"), printable(stop.title)));
    return Exit::success;
}

} // namespace

Command mark_command() {
    return {
        .usage = {.name = "mark",
                  .operands = "LECTURE.md ANSWER.lua...",
                  .fewest_operands = 2,
                  .most_operands = 1 + most_answers,
                  .summary = "Marks students' answers to one of a lecture's exercises, and says what is wrong with "
                             "each. A folder stands for its .lua files. It needs no display.",
                  .flags = {{.name = "csv", .value = "FILE", .help = "Writes file, solved and why for each answer"}}},
        .settings = {{.name = "stop",
                      .field = &MarkOptions::stop,
                      .initial = "1",
                      .min = 1,
                      .max = limits::max_stops,
                      .whole = true,
                      .help = "The number of the exercise's stop, as `lecture --list` gives it"}},
        .run = run_mark};
}

} // namespace framelab::code
