#include "window/model/loading.hpp"

#include "catalog.hpp"
#include "engine/core/error.hpp"

namespace framelab {
namespace {

/// Of a run that starts further on, this much of the way there can be scrubbed.
constexpr Duration lead_in = 30s;
constexpr std::int64_t lead_in_frames = 2000;

Journal start_journal(const SavedRun& saved, const Finish& start, const Loader& loader) {
    Run run(*saved.scene, saved.settings, loader);
    if (!saved.state.empty()) {
        restore_state(run, saved.state);
        return Journal(std::move(run));
    }
    Finish earlier = start;
    earlier.time = earlier.time ? std::optional(*earlier.time - lead_in) : std::nullopt;
    earlier.frames = earlier.frames ? std::optional(*earlier.frames - lead_in_frames) : std::nullopt;
    run.advance(earlier, loader.progress);
    Journal journal(std::move(run));
    while (!journal.run().has_reached(start)) {
        journal.step();
    }
    journal.wait_until(start.time.value_or(0ns));
    return journal;
}

/// Tries without the files that are missing, and then without any.
Journal start_with_what_opens(SavedRun saved, const Finish& start, const Loader& loader,
                              std::vector<std::string>& complaints) {
    for (const std::string& file : saved.settings.files()) {
        if (std::error_code missing; !std::filesystem::exists(file, missing)) {
            saved.settings.rename_file(file, "");
            complaints.push_back(fmt::format("{} is not here, so the rest is opened without it", file));
        }
    }
    try {
        return start_journal(saved, start, loader);
    } catch (const Error& error) {
        if (saved.settings.files().empty()) {
            throw;
        }
        for (const std::string& file : saved.settings.files()) {
            saved.settings.rename_file(file, "");
        }
        complaints.push_back(fmt::format("{}; the rest is opened without it", error.what()));
        return start_journal(saved, start, loader);
    }
}

} // namespace

LoadedState load_session(const SessionDesc& desc, const Loader& loader) {
    std::vector<Side> sides;
    std::vector<std::string> complaints;
    for (const auto& [run, picture] : desc.sides) {
        if (desc.is_comparison() && !has_frames_of_its_own(run.settings)) {
            fail("Compare runs on virtual clocks, which need a frame rate");
        }
        const Finish start = picture ? Finish{.frames = 0} : desc.start;
        sides.push_back({desc.may_lose_files ? start_with_what_opens(run, start, loader, complaints)
                                             : start_journal(run, start, loader),
                         picture});
    }
    Session session(std::move(sides), desc.arrangement);
    session.keeps_size = desc.keeps_size;
    return {{.playbacks = {{std::move(session), desc.paused == true}}}, complaints};
}

std::optional<Run> run_in_screenshot(const PictureFile& picture) {
    try {
        std::vector<SavedRun> runs = parse_saved_runs(picture.image.saved_runs, app_catalog());
        locate_files(runs[0], picture.path);
        AssetStore store;
        Progress unshown;
        if (runs.size() != 1) {
            return std::nullopt;
        }
        return load_session(SessionDesc::of(runs), {store, unshown}).state.playbacks[0].session().edited().run();
    } catch (const Error&) {
        return std::nullopt;
    }
}

} // namespace framelab
