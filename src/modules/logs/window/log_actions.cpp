#include "modules/logs/window/log_actions.hpp"

#include "catalog.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/platform/user_folders.hpp"
#include "modules/logs/sample_log.hpp"
#include "window/model/navigation.hpp"

namespace framelab {
namespace {

/// Whether a setting says which log is open, and how it is read.
bool chooses_log(const Setting& row) {
    return row.field.is(&FrameOptions::trace) || row.field.is(&LogChoice::process) ||
           row.field.is(&LogChoice::column) || row.field.is(&LogChoice::unit) || row.field.is(&LogChoice::range) ||
           row.field.is(&LogChoice::refresh);
}

} // namespace

std::vector<std::size_t> sides_with_logs(const Session& session) {
    std::vector<std::size_t> sides;
    for (std::size_t side = 0; side < session.sides().size(); ++side) {
        if (!session.sides()[side].picture && session.sides()[side].run().log() != nullptr) {
            sides.push_back(side);
        }
    }
    const bool share_one = sides.size() == 2 && session.sides()[0].run().log() == session.sides()[1].run().log();
    return share_one ? std::vector{session.arrangement.edited_side} : sides;
}

std::vector<NamedLog> open_logs(const Session& session) {
    std::vector<NamedLog> logs;
    for (const std::size_t side : sides_with_logs(session)) {
        const Run& run = session.sides()[side].run();
        logs.push_back({run.options().trace, run.log(), run.log()});
    }
    return logs;
}

bool shows_diagnosis(const Workspace& workspace) {
    return workspace.is_open() && workspace.session().arrangement.shows_diagnosis && workspace.playback().is_paused() &&
           !sides_with_logs(workspace.session()).empty();
}

void bring_logs_along(const Workspace& workspace, SessionDesc& desc) {
    const std::vector<std::size_t> sides = sides_with_logs(workspace.session());
    if (sides.size() < 2 || workspace.loading()) {
        desc.sides[0].run.settings.take_from(workspace.settings(), chooses_log);
    } else {
        desc.sides.push_back(desc.sides[0]);
        desc.arrangement.edited_side = 1;
    }
    for (std::size_t i = 0; i < sides.size() && !workspace.loading(); ++i) {
        const Run& run = workspace.session().sides()[sides[i]].run();
        Settings& settings = desc.sides[i].run.settings;
        settings.take_from(run.settings(), chooses_log);
        if (const std::vector<Trial>& trials = run.log()->cures.trials;
            settings.as<PresentConfig>().is_on() && !trials.empty()) {
            settings.assign(trials[0].settings());
        }
    }
}

void open_log(Workspace& workspace, const Path& path) {
    // A cure belongs to the log that it was tried on, so the new one goes by what lies under that.
    const std::vector<Playback>& playbacks = workspace.state().playbacks;
    SessionDesc desc =
        workspace.session().arrangement.is_cure ? SessionDesc::of(playbacks.end()[-2].session()) : workspace.wanted();
    const bool has_machine = std::ranges::any_of(
        desc.sides, [](const SessionDesc::Side& side) { return side.run.settings.as<PresentConfig>().is_on(); });
    for (auto& [run, picture] : desc.sides) {
        if (has_machine) {
            // A log is first seen as it was captured, and not through whatever machine was being shown.
            Settings plain = workspace.settings_of(*all_scenes().front());
            plain.take_from(run.settings, [](const Setting& row) { return row.follows_window || chooses_log(row); });
            plain.set(&PresentConfig::present, PresentMode::off);
            run = {all_scenes().front(), plain};
        }
    }
    Settings settings = desc.edited().settings;
    if (const std::string before = settings.as<FrameOptions>().trace;
        !before.empty() && absolute(Path(before)) != absolute(path)) {
        settings.take_from(desc.edited().scene->defaults(), chooses_log); // They said how to read that one.
        if (!desc.is_comparison() && desc.arrangement.shows_diagnosis) {
            desc.sides.push_back(desc.sides.front());
            desc.arrangement.edited_side = 1;
        }
    }
    settings.assign({{"trace", path.string()}, {"process", ""}, {"range", ""}});
    end_at(settings, std::nullopt);
    desc.edit(settings);
    desc.sides[desc.arrangement.edited_side].picture = nullptr;
    desc.paused = desc.arrangement.shows_diagnosis = true;
    workspace.open(workspace.from_the_start(desc));
}

void open_sample_log(Workspace& workspace) {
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
    open_log(workspace, path);
}

void close_log(Workspace& workspace) {
    Settings settings = workspace.single_run().settings();
    const Scene& scene = workspace.single_run().scene();
    settings.take_from(scene.defaults(), chooses_log);
    workspace.open(SessionDesc::of(scene, settings));
}

void keep_only_log(Workspace& workspace, std::size_t side) {
    const Run& run = workspace.session().sides().at(side).run();
    SessionDesc desc = SessionDesc::of(run.scene(), run.settings());
    desc.paused = desc.arrangement.shows_diagnosis = true;
    workspace.open(desc);
}

void show_diagnosis(Workspace& workspace, bool shown) {
    Arrangement arrangement = workspace.session().arrangement;
    arrangement.shows_diagnosis = shown;
    arrange(workspace, arrangement);
    workspace.playback().set_paused(shown);
}

void try_cure(Workspace& workspace, std::size_t trial) {
    const Session& session = workspace.session();
    const std::vector<std::size_t> sides = sides_with_logs(session);
    const Run& run = session.sides().at(sides.size() == 2 ? session.arrangement.edited_side : sides.at(0)).run();
    const Scene& scene = find_scene("display");
    const auto under = [&](const Trial& machine) {
        Settings settings = workspace.defaults_of(scene);
        settings.take_from(run.settings(), [](const Setting& row) { return row.follows_window || chooses_log(row); });
        settings.assign(machine.settings());
        return settings;
    };
    SessionDesc desc = SessionDesc::of(scene, under(run.log()->cures.trials.at(0)));
    desc.sides.push_back({{&scene, under(run.log()->cures.trials.at(trial))}});
    desc.arrangement = {.edited_side = 1, .is_cure = true};
    workspace.open(desc);
}

void play_logged_frame(Workspace& workspace, std::size_t side, std::size_t frame) {
    const Run& run = workspace.session().sides().at(side).run();
    const Duration run_up = std::max<Duration>(run.log()->starts.at(frame) - 1s, 1ns);
    if (run.plays_log()) {
        workspace.run_again(run_up);
        return;
    }
    // A machine takes its own time over the frames. The other side's would be elsewhere in the log, so it is left out.
    SessionDesc desc = SessionDesc::of(run.scene(), run.settings());
    desc.start = {.frames = static_cast<std::int64_t>(run.log()->frame_at(run_up))};
    workspace.open(desc);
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

} // namespace framelab
