#pragma once

#include "catalog.hpp"
#include "engine/core/error.hpp"
#include "engine/platform/output_file.hpp"
#include "engine/run/run.hpp"

#include <gmock/gmock.h>
#include <nlohmann/json.hpp>
#include <rapidcheck.h>

namespace framelab {

using testing::HasSubstr;

/// A test with an empty folder of its own as the current one.
class InFolder : public testing::Test {
protected:
    InFolder() { current_path(folder_.path()); }
    ~InFolder() override {
        std::error_code ignored;
        current_path(before_, ignored);
    }

    static std::size_t files_in(const Path& folder = ".") {
        return std::distance(std::filesystem::directory_iterator(folder), std::filesystem::directory_iterator());
    }

private:
    Path before_ = std::filesystem::current_path();
    TempFile folder_ = scratch_folder();
};

inline void write_file(const Path& path, std::string_view content) {
    OutputFile file(path);
    file.write(content);
    file.commit();
}

inline std::string read_file(const Path& path) {
    return std::string(InputFile(path).text());
}

/// The message of the Error that `work` throws.
template <typename Work>
std::string refusal(const Work& work) {
    try {
        static_cast<void>(work());
    } catch (const Error& error) {
        return error.what();
    }
    return "it was accepted";
}

inline std::vector<const Scene*> all_scenes() {
    std::vector<const Scene*> all;
    std::ranges::transform(app_catalog().scenes(), std::back_inserter(all), [](const Scene& each) { return &each; });
    return all;
}

inline Settings settings_of(const std::string& scene, const Assignments& assignments) {
    Settings settings = app_catalog().scene(scene).defaults();
    for (const auto& [name, text] : assignments) {
        if (const Setting& row = settings.row(name); row.kind == Kind::list && !takes_commas(row)) {
            settings.append(row, text);
        } else {
            settings.set(row, text);
        }
    }
    return settings;
}

/// A run at frame 0.
inline Run new_run(const std::string& scene, const Assignments& assignments) {
    AssetStore store;
    Progress progress;
    return {app_catalog().scene(scene), settings_of(scene, assignments), {store, progress}};
}

inline Settings changed(Settings settings, const Assignments& assignments) {
    settings.assign(assignments);
    return settings;
}

/// A run at its last frame.
inline Run finished_run(const std::string& scene, const Assignments& assignments) {
    Progress progress;
    Run run = new_run(scene, assignments);
    run.advance(offscreen_finish(run.settings()), progress);
    return run;
}

inline Json report_of(const std::string& scene, const Assignments& assignments) {
    return finished_run(scene, assignments).report();
}

/// An OBJ terrain of 2 × cells² triangles.
inline std::string grid_obj(int cells, double offset = 0) {
    std::string text;
    for (int i = 0; i < (cells + 1) * (cells + 1); ++i) {
        const int row = i / (cells + 1);
        text += fmt::format("v {} {} {}\n", offset + i % (cells + 1), i * 7 % 5, row);
    }
    for (int i = 0; i < cells * cells; ++i) {
        const int corner = i + i / cells + 1;
        text += fmt::format("f {} {} {} {}\n", corner, corner + cells + 1, corner + cells + 2, corner + 1);
    }
    return text;
}

} // namespace framelab
