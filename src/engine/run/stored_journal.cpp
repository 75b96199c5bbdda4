// A journal as JSON, for the window's stored state. docs/formats.md describes it.

#include "engine/core/limits.hpp"
#include "engine/core/packing.hpp"
#include "engine/run/archive.hpp"
#include "engine/run/journal.hpp"
#include "engine/run/saved_run.hpp"

namespace framelab {
namespace {

/// Of the edits that are stored. A drag of the camera makes about 10 kB in a second.
constexpr std::size_t most_edit_bytes = 512 << 10;

/// In tenths of a millisecond, as the timeline shows them.
using StoredCost = std::chrono::duration<std::int64_t, std::ratio<1, 10'000>>;

void archive_entry(const Archive& item, Duration& delta, Journal::Entry& entry) {
    bool saved = entry.saved;
    item.values(delta, saved);
    entry.saved = saved;
    for (std::size_t index = 2; FrameCost::Time * part : {&entry.cost.cpu, &entry.cost.gpu, &entry.cost.vsync}) {
        std::int64_t count = std::chrono::round<StoredCost>(*part).count();
        item.item(index++).value(count);
        *part = StoredCost(count);
    }
}

} // namespace

Json Journal::json(std::int64_t most_frames) const {
    // As many stretches as fit: the present one, those after it, and then those before it.
    std::size_t from = stretch_of(present());
    std::size_t to = from;
    std::size_t bytes = stretches_[from].checkpoint->bytes;
    const auto take = [&](const Stretch& stretch) {
        return (most_frames -= std::ssize(stretch.frames->entries)) >= 0 &&
               (bytes += stretch.checkpoint->bytes) <= most_edit_bytes;
    };
    for (; to + 1 < stretches_.size() && take(stretches_[to + 1]); ++to) {
    }
    for (; from > 0 && take(stretches_[from - 1]); --from) {
    }

    const Run& start = stretches_[from].checkpoint->start;
    Json frames = Json::array();
    Json edits = Json::array();
    Duration before = start.frame().time;
    for (const Stretch& stretch : std::span(stretches_).subspan(from, to + 1 - from)) {
        for (Entry entry : stretch.frames->entries) {
            Duration delta = entry.time - std::exchange(before, entry.time);
            archive_entry({frames.emplace_back(), Archive::Direction::write}, delta, entry);
        }
        for (const Edit& edit : stretch.checkpoint->edits) {
            Json& values = edits.emplace_back(Json{{"frame", edit.frame}, {"hitch", edit.hitch}})["settings"];
            for (const auto& [row, words] : edit.values) {
                values[row->name] = json_to_resume(*row, words);
            }
        }
    }
    return {{"settings", json_to_resume(start.settings())},
            {"state", start.frame().index == 0 && start.is_repeatable() ? Json() : start.state()},
            {"frames", packed(to_text(frames))},
            {"edits", edits},
            {"present", present()}};
}

Journal Journal::from_json(const Scene& scene, Json stored, const Loader& loader) {
    Run start(scene, settings_to_resume(scene.defaults(), stored.at("settings")), loader);
    if (!stored.at("state").is_null()) {
        start.restore(stored["state"]);
    }
    Journal journal(std::move(start));
    Json frames = parse_shallow(unpacked(stored.at("frames").get<std::string>(), limits::max_state_bytes));
    const Json& edits = stored.at("edits");
    auto edit = edits.begin();
    for (Json& item : frames) {
        Duration delta{};
        Entry entry;
        archive_entry({item, Archive::Direction::read}, delta, entry);
        if (delta > 0ns && in_seconds(journal.run().now()) < limits::max_run_seconds) {
            journal.step(delta);
        }
        journal.note_cost(journal.present(), entry.cost);
        journal.edited_entry(journal.present()).saved = entry.saved;
        for (; edit != edits.end() && edit->at("frame") == journal.present(); ++edit) {
            const Settings edited = settings_to_resume(journal.run().settings(), edit->at("settings"));
            if (edited.effect_since(journal.run().settings()) > Effect::motion) {
                fail("its past has an edit that cannot be made while it runs");
            }
            edit->at("hitch") == true ? journal.hitch_now() : journal.apply(edited);
        }
    }
    std::int64_t present = 0;
    Archive(stored, Archive::Direction::read)["present"].value(present);
    journal.seek(present);
    return journal;
}

} // namespace framelab
