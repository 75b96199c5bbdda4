#include "engine/session/session_desc.hpp"

#include "engine/run/archive.hpp"

namespace framelab {

SessionDesc SessionDesc::of(const Scene& scene, const Settings& settings) {
    return {.sides = {{{&scene, settings}}}, .paused = false};
}

SessionDesc SessionDesc::of(const std::vector<SavedRun>& runs) {
    SessionDesc desc{.sides = {}, .arrangement = {runs.size() - 1}, .paused = true, .keeps_size = true};
    if (Json view = runs.front().view.empty() ? Json() : Json::parse(runs.front().view); !view.is_null()) {
        reading_json("the view", [&] { desc.arrangement.look.archive({view, Archive::Direction::read}); });
    }
    for (SavedRun run : runs) {
        if (const Finish stated = stated_finish(run.settings); run.state.empty()) {
            desc.start = stated.time || stated.frames ? stated : run.finish();
        }
        end_at(run.settings, std::nullopt);
        desc.sides.push_back({run});
    }
    return desc;
}

SessionDesc SessionDesc::of(const Session& session) {
    SessionDesc desc{.sides = {}, .arrangement = session.arrangement};
    for (const framelab::Side& side : session.sides()) {
        desc.sides.push_back({{&side.run().scene(), side.run().settings()}, side.picture});
    }
    return desc;
}

void SessionDesc::edit(const Settings& settings) {
    const bool has_new_files = settings.files() != edited().settings.files();
    const Settings before = std::exchange(sides.at(arrangement.edited_side).run.settings, settings);
    for (Side& side : sides) {
        side.run.settings.take_from(settings, [&](const Setting& row) {
            return belongs_to_window(row) || (row.is_input && settings.text(row) != before.text(row));
        });
    }
    // A second file is the contrast that the user wants, so the suggested one goes.
    if (Settings& b = sides.back().run.settings; has_new_files && b.matches(arrangement.suggestion)) {
        for (const auto& [name, text] : std::exchange(arrangement.suggestion, {})) {
            b.assign({{name, sides.front().run.settings.text(name)}});
        }
    }
}

bool SessionDesc::needs_new_runs(const SessionDesc& before) const {
    // The sides of a comparison must each be what their settings give, from the start. A press is in the future.
    const Effect least = is_comparison() ? Effect::motion : Effect::restart;
    return !std::equal(sides.begin(), sides.end(), before.sides.begin(), before.sides.end(),
                       [&](const Side& a, const Side& b) {
                           Settings earlier = b.run.settings;
                           earlier.take_from(a.run.settings, &Setting::is_input);
                           return a.run.scene == b.run.scene && a.run.settings.effect_since(earlier) < least;
                       });
}

SessionDesc comparison_of(const Scene& scene, Settings settings) {
    end_at(settings, std::nullopt);
    forget_input(settings);
    if (!has_frames_of_its_own(settings)) {
        settings.set(&FrameOptions::cap, 60.0);
    }
    const auto contrast = std::find_if(scene.contrasts.begin(), scene.contrasts.end(), [&](const Assignments& each) {
        const Setting& row = settings.row(each.front().first);
        return !settings.matches(each) && (row.applies == nullptr || row.applies(settings));
    });
    SessionDesc desc = SessionDesc::of(scene, settings);
    desc.arrangement = {.edited_side = 1, .suggestion = contrast != scene.contrasts.end() ? *contrast : Assignments()};
    settings.assign(desc.arrangement.suggestion);
    desc.sides.push_back({{&scene, settings}});
    return desc;
}

} // namespace framelab
