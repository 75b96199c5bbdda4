#include "window/player.hpp"

namespace framelab {

Duration until_next_picture(const Journal& journal, Duration now) {
    Duration next = journal.run().frame().time + journal.planned_length();
    if (const Pipeline* pipeline = journal.run().pipeline()) {
        const double playback = journal.run().settings().as<PlayOptions>().playback;
        next = std::min(
            {next, pipeline->next_change(now), playback < 1 ? now + scaled(Hertz{60}.period(), playback) : next});
    }
    return std::max(next - now, 1ns);
}

void play_until(Journal& journal, Duration time) {
    while (!journal.run().has_reached({.at_end_of_log = true}) &&
           journal.run().frame().time + journal.planned_length() <= time) {
        journal.step();
    }
    journal.wait_until(time);
}

Settings settings_at_present(const Run& run) {
    Settings settings = run.settings();
    end_at(settings, run.now());
    return settings;
}

SavedRun saved_at_present(const Run& run) {
    SavedRun saved = saved_run_of(run, true);
    end_at(saved.settings, run.now());
    return saved;
}

} // namespace framelab
