// CapFrameX's JSON, which has an array for each column.

#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "modules/logs/reading/streams.hpp"

#include <nlohmann/json.hpp>

#include <istream>

namespace framelab::logs::formats {
namespace {

using Document = nlohmann::json;

constexpr std::array<std::string_view, 12> columns_used{"MsBetweenPresents", "MsBetweenDisplayChange",
                                                        "Dropped",           "MsInPresentAPI",
                                                        "CpuActive",         "GpuActive",
                                                        "AnimationError",    "FrameType",
                                                        "MsUntilDisplayed",  "SyncInterval",
                                                        "AllowsTearing",     "PresentMode"};
/// By the numbers that it stores for them.
constexpr std::array present_modes{"Unknown",
                                   "Hardware: Legacy Flip",
                                   "Hardware: Legacy Copy to front buffer",
                                   "Hardware: Independent Flip",
                                   "Composed: Flip",
                                   "Composed: Copy with GPU GDI",
                                   "Composed: Copy with CPU GDI",
                                   "Composed: Composition Atlas",
                                   "Hardware Composed: Independent Flip"};

/// Leaves out the arrays that are not used, which are most of the file.
bool is_wanted(int depth, Document::parse_event_t event, const Document& parsed) {
    constexpr int depth_of_columns = 4;
    if (depth > 64) {
        fail("is JSON, but nested too deeply to be a capture");
    }
    return event != Document::parse_event_t::key || depth != depth_of_columns ||
           std::find(columns_used.begin(), columns_used.end(), parsed.get<std::string>()) != columns_used.end();
}

void add_run(const Document& data, const std::string& program, Streams& streams, std::uint32_t& line) {
    Cells names{"Application"};
    std::vector<const Document*> arrays;
    for (const auto& [name, array] : data.get_ref<const Document::object_t&>()) {
        if (array.is_array() && !array.empty()) {
            names.emplace_back(name);
            arrays.push_back(&array);
        }
    }
    const Header header(names);
    TableLayout layout = with_known_columns(header, "CapFrameX", header.find({"MsBetweenPresents"}));
    std::vector<std::string> texts(names.size(), program);
    for (std::size_t frame = 0; frame < data.at("MsBetweenPresents").size(); ++frame) {
        for (std::size_t i = 0; i < arrays.size(); ++i) {
            const Document& value = frame < arrays[i]->size() ? (*arrays[i])[frame] : Document();
            texts[i + 1] = value.is_string() ? value.get<std::string>() : value.dump();
            if (i + 1 == layout.present_mode.index && value.is_number_unsigned()) {
                texts[i + 1] = present_modes.at(value < present_modes.size() ? value.get<std::size_t>() : 0);
            }
        }
        streams.add(layout, Cells(texts.begin(), texts.end()), ++line);
    }
}

} // namespace

void read_capframex(TextStream& text, Streams& streams) {
    try {
        std::istream input(&text);
        const Document capture = Document::parse(input, is_wanted);
        const Document name = capture.value(Document::json_pointer("/Info/ProcessName"), Document());
        std::uint32_t line = 0;
        for (const Document& run : capture.at("Runs")) {
            add_run(run.at("CaptureData"), name.is_string() ? name.get<std::string>() : "", streams, line);
        }
    } catch (const Document::parse_error& error) {
        fail("begins as JSON, but is cut short or damaged at byte {}", error.byte);
    } catch (const Document::exception&) {
        fail("is JSON, but no CapFrameX capture: that has Runs[].CaptureData.MsBetweenPresents");
    }
}

} // namespace framelab::logs::formats
