#include "modules/logs/window/log_actions.hpp"

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/platform/user_folders.hpp"

namespace framelab::logs {

const LogTimeline* log_of(const Run& run) {
    return dynamic_cast<const LogTimeline*>(run.trace());
}

const Scene& scene_for_cures(const Catalog& catalog) {
    const auto found = std::ranges::find_if(
        catalog.scenes(), [](const Scene& scene) { return scene.defaults().as<PresentConfig>().is_on(); });
    return found != catalog.scenes().end() ? *found : catalog.default_scene();
}

std::vector<NamedLog> open_logs(const Session& session) {
    std::vector<NamedLog> logs;
    for (const std::size_t side : session.sides_with_traces()) {
        const Run& run = session.sides()[side].run();
        logs.push_back({run.options().trace, log_of(run), log_of(run)});
    }
    return logs;
}

bool shows_diagnosis(const WindowModel& model) {
    return model.is_open() && model.session().arrangement.shows_page && model.playbacks().back().is_paused() &&
           !model.session().sides_with_traces().empty();
}

void open_log(WindowModel& model, const Path& path) {
    // A cure belongs to the log that it was tried on, so the new one goes by what lies under that.
    const std::span<const Playback> playbacks = model.playbacks();
    SessionDesc desc =
        model.session().arrangement.is_trial ? SessionDesc::of(playbacks.end()[-2].session()) : model.wanted();
    const bool has_machine = std::ranges::any_of(
        desc.sides, [](const SessionDesc::Side& side) { return side.run.settings.as<PresentConfig>().is_on(); });
    for (auto& [run, picture] : desc.sides) {
        if (has_machine) {
            // A log is first seen as it was captured, and not through whatever machine was being shown.
            Settings plain = model.settings_of(model.catalog().default_scene());
            plain.take_from(run.settings, [](const Setting& row) { return row.follows_window || row.chooses_trace; });
            plain.set(&PresentConfig::present, PresentMode::off);
            run = {&model.catalog().default_scene(), plain};
        }
    }
    Settings settings = desc.edited().settings;
    if (const std::string before = settings.as<FrameOptions>().trace;
        !before.empty() && absolute(Path(before)) != absolute(path)) {
        settings.take_from(desc.edited().scene->defaults(), &Setting::chooses_trace); // They said how to read that one.
        if (!desc.is_comparison() && desc.arrangement.shows_page) {
            desc.sides.push_back(desc.sides.front());
            desc.arrangement.edited_side = 1;
        }
    }
    settings.assign({{"trace", path.string()}, {"process", ""}, {"range", ""}});
    end_at(settings, std::nullopt);
    desc.edit(settings);
    desc.sides[desc.arrangement.edited_side].picture = nullptr;
    desc.paused = desc.arrangement.shows_page = true;
    model.open(model.from_the_start(desc));
}

void open_sample_log(WindowModel& model) {
    const Path folder = user_cache_folder();
    if (folder.empty()) {
        fail("There is no cache folder to write the sample log to");
    }
    const Path path = folder / "simulated-sample.csv";
    if (!exists(path)) {
        create_directories(folder);
        OutputFile file(path);
        file.write(sample_log());
        file.commit();
    }
    open_log(model, path);
}

void close_log(WindowModel& model) {
    Settings settings = model.single_run().settings();
    const Scene& scene = model.single_run().scene();
    settings.take_from(scene.defaults(), &Setting::chooses_trace);
    model.open(SessionDesc::of(scene, settings));
}

void keep_only_log(WindowModel& model, std::size_t side) {
    const Run& run = model.session().sides().at(side).run();
    SessionDesc desc = SessionDesc::of(run.scene(), run.settings());
    desc.paused = desc.arrangement.shows_page = true;
    model.open(desc);
}

void show_diagnosis(WindowModel& model, bool shown) {
    Arrangement arrangement = model.session().arrangement;
    arrangement.shows_page = shown;
    model.arrange(arrangement);
    model.set_paused(shown);
}

void try_cure(WindowModel& model, std::size_t trial) {
    const Session& session = model.session();
    const std::vector<std::size_t> sides = session.sides_with_traces();
    const Run& run = session.sides().at(sides.size() == 2 ? session.arrangement.edited_side : sides.at(0)).run();
    const Scene& scene = scene_for_cures(model.catalog());
    const auto under = [&](const Trial& machine) {
        Settings settings = model.defaults_of(scene);
        settings.take_from(run.settings(), [](const Setting& row) { return row.follows_window || row.chooses_trace; });
        settings.assign(machine.settings());
        return settings;
    };
    SessionDesc desc = SessionDesc::of(scene, under(log_of(run)->cures.trials.at(0)));
    desc.sides.push_back({{&scene, under(log_of(run)->cures.trials.at(trial))}});
    desc.arrangement = {.edited_side = 1, .is_trial = true};
    model.open(desc);
}

void play_logged_frame(WindowModel& model, std::size_t side, std::size_t frame) {
    const Run& run = model.session().sides().at(side).run();
    const Duration run_up = std::max<Duration>(run.trace()->starts.at(frame) - 1s, 1ns);
    if (run.plays_trace()) {
        model.run_again(run_up, {});
        return;
    }
    // A machine takes its own time over the frames. The other side's would be elsewhere in the log, so it is left out.
    SessionDesc desc = SessionDesc::of(run.scene(), run.settings());
    desc.start = {.frames = static_cast<std::int64_t>(run.trace()->frame_at(run_up))};
    model.open(desc);
}

std::string naming_controls(std::string message) {
    for (const auto& [flag, control] :
         Assignments{{"--process takes another by its name, id or chain", "\"Another stream\" offers"},
                     {"--column NAME", "\"Log column\" (More, Timing lab)"},
                     {"--unit s|ms|us|ns|fps", "\"Log unit\""},
                     {"--column ", "Log column "},
                     {"--range ", "Log range "}}) {
        replace_all(message, flag, control);
    }
    return message;
}

} // namespace framelab::logs
