#include "commands/commands.hpp"
#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "engine/desktop/offscreen.hpp"
#include "engine/image/difference.hpp"
#include "engine/platform/parallel.hpp"
#include "engine/run/readings.hpp"
#include "engine/session/session_desc.hpp"

#include <nlohmann/json.hpp>

#include <future>
#include <optional>

namespace framelab {
namespace {

struct DiffOptions {
    std::optional<double> max_error;
    std::optional<double> min_psnr;
    std::optional<double> min_ssim;
    std::optional<double> gain;
};

/// The settings that differ between two screenshots; none unless both are ours.
Json differing_settings(const Image& a, const Image& b) {
    Json list = Json::array();
    std::vector<SavedRun> first;
    std::vector<SavedRun> second;
    try {
        first = parse_saved_runs(a.saved_runs, app_catalog());
        second = parse_saved_runs(b.saved_runs, app_catalog());
    } catch (const Error&) {
        return list; // The pixels can be compared all the same.
    }
    const auto add = [&](const std::string& name, const std::string& in_a, const std::string& in_b) {
        list.push_back({{"name", name}, {"a", in_a}, {"b", in_b}});
    };
    if (first[0].scene != second[0].scene) {
        add("scene", first[0].scene->name, second[0].scene->name);
    }
    for (const Setting* row : first[0].settings.differences(second[0].settings)) {
        add(row->name, first[0].settings.text(*row), second[0].settings.text(*row));
    }
    for (const auto& [name, hash] : first[0].hashes) {
        if (second[0].hashes.contains(name) && second[0].hashes.at(name) != hash) {
            add(name, hash, second[0].hashes.at(name));
        }
    }
    return list;
}

bool is_within(const Difference& difference, const DiffOptions& bounds) {
    const auto& [max_error, min_psnr, min_ssim, gain] = bounds;
    // PSNR and SSIM do not see alpha, so only --max-error can excuse a difference in it.
    return difference.identical() ||
           ((max_error || min_psnr || min_ssim) && difference.max_alpha_error <= max_error.value_or(0) &&
            difference.max_error <= max_error.value_or(255) &&
            difference.psnr.value_or(INFINITY) >= min_psnr.value_or(0) && difference.ssim >= min_ssim.value_or(-1));
}

Exit run_diff(const Call& call) {
    const Words& names = call.arguments.operands;
    std::optional<OutputFile> heat_file;
    if (call.arguments.has("output")) {
        heat_file.emplace(call.output("output", {".png"}));
    }
    std::future<Image> reading_b = start_task([&] { return read_image(names[1], Depth::all_bits); });
    const Image a = read_image(names[0], Depth::all_bits);
    const Image b = reading_b.get();
    if (a.size != b.size) {
        fail("{} is {}x{} and {} is {}x{}: only pictures of one size can be compared", names[0], a.size.width,
             a.size.height, names[1], b.size.width, b.size.height);
    }
    const Difference found = difference(a, b);
    if (heat_file) {
        const double filling = 255.0 / std::max({found.max_error, found.max_alpha_error, 1});
        save_png(heat_map(a, b, call.settings.as<DiffOptions>().gain.value_or(filling)), *heat_file);
    }

    Json result{{"identical", found.identical()},
                {"differing_pixels", found.differing_pixels},
                {"max_error", found.max_error},
                {"mean_error", found.mean_error},
                {"max_alpha_error", found.max_alpha_error},
                {"psnr", found.psnr ? Json(*found.psnr) : Json()},
                {"ssim", found.ssim}};
    std::string summary = summary_of(result);
    result["settings"] = differing_settings(a, b);
    for (const Json& setting : result["settings"]) {
        summary +=
            fmt::format("setting {}: {} in A, {} in B\n", setting["name"].get<std::string>(),
                        shell_quoted(setting["a"].get<std::string>()), shell_quoted(setting["b"].get<std::string>()));
    }
    call.print(result, summary);
    if (call.arguments.has("show")) {
        const Scene* scene = &app_catalog().default_scene();
        SessionDesc desc = comparison_of(*scene, scene->defaults());
        desc.sides[0].picture = read_picture_file(app_catalog(), names[0]);
        desc.sides[1].picture = read_picture_file(app_catalog(), names[1]);
        call.show(desc);
    }
    return is_within(found, call.settings.as<DiffOptions>()) ? Exit::success : Exit::bound_missed;
}

} // namespace

Command diff_command() {
    const auto optional_number = [](const char* name, Field field, double min, double max, const char* otherwise,
                                    const char* help) {
        return Setting{.name = name,
                       .field = std::move(field),
                       .kind = Kind::number_or_choice,
                       .initial = otherwise,
                       .min = min,
                       .max = max,
                       .choices = {otherwise},
                       .help = help};
    };
    return {.usage = {.name = "diff",
                      .operands = "A B",
                      .fewest_operands = 2,
                      .most_operands = 2,
                      .summary = "Measures how two pictures differ. Exits with 0 when they are equal or within all "
                                 "bounds given, and with 1 when not.",
                      .flags = {{.name = "output", .value = "HEAT.png", .help = "Writes a heat map of the difference"},
                                {.name = "show", .help = "Opens both in the window"}}},
            .settings = {optional_number("max-error", &DiffOptions::max_error, 0, 255, "off",
                                         "The largest error allowed in any channel, alpha included"),
                         optional_number("min-psnr", &DiffOptions::min_psnr, 0, 1000, "off",
                                         "The least PSNR allowed, in dB"),
                         optional_number("min-ssim", &DiffOptions::min_ssim, -1, 1, "off", "The least SSIM allowed"),
                         optional_number("gain", &DiffOptions::gain, 1, 255, "auto",
                                         "Multiplies errors in the heat map; auto makes the largest white")},
            .run = run_diff};
}

} // namespace framelab
