#include "window/model/tour.hpp"

#include "scenes/catalog.hpp"

namespace framelab {

Tour::Tour() {
    for (const Scene* scene : all_scenes()) {
        if (scene->lessons.empty()) {
            stops_.push_back({scene, {scene->name, scene->title, scene->summary, scene->demonstration}});
        }
        for (const Preset& lesson : scene->lessons) {
            stops_.push_back({scene, lesson, true});
        }
        for (const Preset& preset : scene->presets) {
            stops_.push_back({scene, preset});
        }
    }
}

std::size_t Tour::stop_at(const Scene& scene, const Settings& settings) const {
    // A lesson goes by its first setting alone, and a preset is left only by changing more than the cap.
    const auto marks_of = [&](const Stop& stop) {
        Assignments marks = stop.is_lesson ? Assignments{stop.preset.settings.front()} : stop.preset.settings;
        if (last_ && &stop == &stops_[*last_]) {
            std::erase_if(marks,
                          [&](const auto& mark) { return settings.row(mark.first).field.is(&FrameOptions::cap); });
        }
        return marks;
    };
    std::optional<std::size_t> best;
    std::size_t most_marks = 0;
    for (std::size_t i = 0; i < stops_.size(); ++i) {
        if (stops_[i].scene->name != scene.name) {
            continue;
        }
        const Assignments marks = marks_of(stops_[i]);
        const bool matches = settings.matches(marks);
        if (matches && i == last_ && !marks.empty()) {
            return i;
        }
        if (!best || (matches && marks.size() > most_marks)) {
            best = i;
            most_marks = matches ? marks.size() : 0;
        }
    }
    return best.value();
}

const Tour::Stop& Tour::go(const Scene& scene, const Settings& settings, int count) {
    last_ = std::clamp<std::ptrdiff_t>(static_cast<std::ptrdiff_t>(stop_at(scene, settings)) + count, 0,
                                       std::ssize(stops_) - 1);
    return stops_[*last_];
}

} // namespace framelab
