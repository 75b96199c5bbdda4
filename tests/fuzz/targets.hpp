#pragma once

// What each fuzzer does with an input. The tests replay the cases that fuzzing found through the same code.

#include "catalog.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/run/saved_run.hpp"
#include "modules/code/script/colouring.hpp"
#include "modules/code/script/verdict.hpp"
#include "modules/logs/diagnosis.hpp"
#include "modules/terrain/mesh/heightmap.hpp"
#include "modules/terrain/octree/cull.hpp"
#include "modules/terrain/octree/file.hpp"
#include "modules/terrain/scene/flight.hpp"
#include "modules/timecode/rate.hpp"

#include <nlohmann/json.hpp>

#include <cstring>

namespace framelab::fuzz {

using namespace code;
using namespace logs;
using namespace terrain;

inline FrameLog parse_log(Bytes rest, const LogChoice& choice) {
    const auto source = [&](std::span<std::byte> buffer) {
        const std::size_t count = std::min(buffer.size(), rest.size());
        std::copy_n(rest.begin(), count, buffer.begin());
        rest = rest.subspan(count);
        return count;
    };
    return parse_frame_log(source, choice);
}

inline void try_log(Bytes input) {
    const LogTimeline trace({parse_log(input, {}), std::nullopt});
    const FrameLog& log = trace.log;
    for (std::size_t policy = 0; policy < policy_names.size(); ++policy) {
        static_cast<void>(replay(log, {.policy = static_cast<Policy>(policy)}));
    }
}

/// With a correct checksum, so that the checks behind it are reached.
inline void try_octree(Bytes input) {
    std::vector<std::byte> file(input.begin(), input.end());
    if (file.size() >= 16) {
        const std::uint64_t checksum = hash_of(Bytes(file).subspan(16));
        std::memcpy(&file[8], &checksum, sizeof checksum);
    }
    const Octree tree = parse_octree(file);
    const terrain::Flight flight(tree);
    const Frustum frustum(flight.pose_at(1s).to_clip({16, 9}) * flight.to_fitted());
    static_cast<void>(cull(tree, frustum).triangles + count_in_view(tree, frustum) + shape_of(tree).leaves);
}

inline void try_hgt(Bytes input) {
    if (Mesh mesh = mesh_from_hgt(input, "N44W072.hgt"); !mesh.triangles.empty()) {
        static_cast<void>(build_octree(std::move(mesh), 2, 1));
    }
}

inline void try_label(Bytes input) {
    const timecode::Rate& rate = timecode::all_rates()[input.size() % timecode::all_rates().size()];
    const timecode::FrameNumber frame =
        timecode::parse_label(trim({reinterpret_cast<const char*>(input.data()), input.size()}), rate);
    if (timecode::parse_label(timecode::print_label(frame, rate), rate) != frame) {
        throw std::logic_error("a label does not come back as it went");
    }
}

/// A screenshot's settings, and then its state in a run that goes on.
inline void try_saved_run(Bytes input) {
    SavedRun saved =
        parse_saved_runs({reinterpret_cast<const char*>(input.data()), input.size()}, app_catalog()).front();
    static_cast<void>(print_saved_runs({saved}));
    if (!saved.settings.files().empty() || saved.state.empty()) {
        return;
    }
    if (saved.settings.has("detail")) {
        saved.settings.assign({{"detail", "2"}});
    }
    AssetStore store;
    Progress progress;
    Run run(*saved.scene, saved.settings, {store, progress});
    restore_state(run, saved.state);
    run.advance({.frames = run.frame().index + 4}, progress);
    static_cast<void>(run.report());
}

inline void try_code(Bytes input) {
    const std::string text(reinterpret_cast<const char*>(input.data()), input.size());
    static_cast<void>(colour_code(text));
    Progress progress;
    static_cast<void>(check_code({"fuzzed.lua", text}, {Schedule::Plan{.rate = {30}}}, {100ms}, progress));
}

/// Whether the input was accepted. An Error is the right answer to a bad one; anything else is a fault.
inline bool try_input(const std::string& target, Bytes input) {
    static const std::map<std::string, void (*)(Bytes)> targets{
        {"log", try_log},     {"octree", try_octree},       {"hgt", try_hgt},
        {"label", try_label}, {"saved_run", try_saved_run}, {"code", try_code}};
    try {
        targets.at(target)(input);
    } catch (const Error&) {
        return false;
    }
    return true;
}

} // namespace framelab::fuzz
