#include "engine/desktop/offscreen.hpp"

namespace framelab {

Run RunStarter::start(const Scene& scene, const Settings& settings) {
    Run run(scene, settings, {store, progress});
    progress.erase_line();
    for (const std::string& note : run.notes()) {
        if (std::find(notes_printed_.begin(), notes_printed_.end(), note) == notes_printed_.end()) {
            print_notes({notes_printed_.emplace_back(note)});
        }
    }
    return run;
}

} // namespace framelab
