#include "window/panel/setting_editor.hpp"

#include "engine/core/text.hpp"
#include "engine/platform/input_file.hpp"
#include "engine/platform/system.hpp"
#include "engine/run/common_settings.hpp"
#include "engine/ui/widgets.hpp"

#include <fmt/format.h>
#include <glm/common.hpp>

#include <algorithm>
#include <cmath>
#include <optional>

namespace framelab {
namespace {

constexpr float label_column = 122;

/// A slider over a row's range. `text` stands in for the number where it is not empty.
bool number_slider(const Setting& row, double& number, const std::string& text = {}) {
    // ImGui rounds to the format, and a logarithmic slider's resolution near zero follows it too.
    const int decimals = row.whole || (row.max > 100 && row.logarithmic && std::abs(number) >= 10) ||
                                 (row.max > 1000 && !row.logarithmic)
                             ? 0
                             : 1 + static_cast<int>(row.max <= 20 || row.min == 0.001);
    // So a rate such as 59.94 is shown whole, but only until it is dragged.
    const bool has_fraction = decimals < 2 && number != std::round(number) && !ImGui::IsMouseDown(0);
    const std::string format = !text.empty()  ? text
                               : has_fraction ? "%.5g " + row.unit
                                              : fmt::format("%.{}f {}", decimals, row.unit);
    const bool changed = slider("##number", number, row.min, row.max, format, row.logarithmic);
    number = std::isfinite(number) ? std::clamp(row.whole ? std::round(number) : number, row.min, row.max) : row.min;
    return changed;
}

/// One item of a list: a file's name, then a slider for each number. Gives its new text.
std::string draw_item(const Setting& row, const Value& item, float width) {
    std::vector<std::string> texts;
    const float share =
        (width - ui(6) * static_cast<float>(row.parts.size() - 1)) / static_cast<float>(row.parts.size());
    const float start = ImGui::GetCursorPosX();
    for (std::size_t i = 0; i < row.parts.size(); ++i) {
        Setting field = row.parts[i];
        texts.push_back(item.items[i].text);
        ImGui::PushID(static_cast<int>(i));
        if (field.kind == Kind::path) {
            ImGui::AlignTextToFramePadding();
            label(shortened(Path(texts[i]).filename().string(), share));
            tooltip(texts[i]);
        } else {
            field.logarithmic = field.max > 1;
            ImGui::SetNextItemWidth(share);
            if (double number = item.items[i].number; number_slider(field, number)) {
                texts[i] = print_number(number);
            }
            name_control(row.label + ' ' + field.name);
            tooltip(help_of(row));
        }
        ImGui::PopID();
        ImGui::SameLine(start + (share + ui(6)) * static_cast<float>(i + 1));
    }
    return join(texts, std::string(1, separator_of(row)));
}

} // namespace

void cap_slider(Settings& settings, const Workspace& workspace, float width) {
    Setting row = settings[&FrameOptions::cap];
    const std::optional<Hertz> cap = settings.as<FrameOptions>().cap;
    row.whole = ImGui::IsMouseDown(0); // A drag gives whole rates, and typing gives any.
    ImGui::PushID("cap");
    ImGui::SetNextItemWidth(width);
    if (double fps = cap ? cap->value : row.max; number_slider(row, fps, cap ? "" : "no cap")) {
        settings.set(&FrameOptions::cap, fps);
    }
    ImGui::PopID();
    name_control(row.label);
    tooltip("Drag it, or Ctrl-click to type a rate. A right click resets it\n--fps N");
    if (is_right_clicked(ImGui::GetItemRectMin(), ImGui::GetItemRectMax())) {
        settings.set(row, workspace.defaults_of(workspace.scene()).text(row));
    }
}

void reset_on_right_click(Settings& settings, const Setting& row, ImVec2 corner) {
    if (is_right_clicked(corner, ImGui::GetItemRectMax())) {
        settings.reset(row);
    }
}

std::string help_of(const Setting& row) {
    return fmt::format("{}\n--{} {}", row.help, row.name, placeholder(row));
}

bool SettingEditor::has(Place place) const {
    return std::ranges::any_of(settings.table(), [&](const Setting& row) { return row.place == place && offers(row); });
}

bool SettingEditor::offers(const Setting& row) const {
    return (row.applies == nullptr || row.applies(settings)) && !(is_in_browser && row.needs_desktop);
}

bool SettingEditor::is_marked(const Setting& row) const {
    return std::find(marked.begin(), marked.end(), &row) != marked.end();
}

void SettingEditor::draw_all(Place place) const {
    for (const Setting& row : settings.table()) {
        if (row.place == place && offers(row)) {
            draw(row);
        }
    }
}

void SettingEditor::draw(const Setting& row) const {
    const std::string help = help_of(row);
    const bool differs = is_marked(row);
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    ImGui::PushID(row.name.c_str());
    ImGui::AlignTextToFramePadding();
    label(differs ? "• " + row.label : row.label, differs ? palette::notice : palette::text);
    tooltip(help);
    ImGui::SameLine(ui(label_column));
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (row.kind == Kind::toggle) {
        if (bool on = settings.value(row).number != 0; ImGui::Checkbox("##toggle", &on)) {
            settings.choose(row, on ? 1 : 0);
        }
    } else if (row.kind == Kind::number) {
        if (double number = settings.value(row).number; number_slider(row, number)) {
            settings.set(row, number);
        }
    } else if (row.kind == Kind::choice) {
        draw_choice(row);
    } else if (row.kind == Kind::number_or_choice) {
        draw_number_or_choice(row);
    } else if (row.kind == Kind::colour) {
        draw_colour(row);
    } else if (row.kind == Kind::path) {
        draw_path(row);
    } else if (row.kind == Kind::list) {
        draw_list(row);
    } else if (std::string text = settings.text(row); text_field("##text", text)) {
        attempt([&] { settings.set(row, text); });
    }
    name_control(row.label);
    tooltip(help);
    reset_on_right_click(settings, row, corner);

    ImGui::PopID();
}

void SettingEditor::draw_choice(const Setting& row) const {
    const std::vector<std::string>& labels = row.choice_labels.empty() ? row.choices : row.choice_labels;
    const auto chosen = static_cast<std::size_t>(settings.value(row).number);
    if (labels.size() == 2) {
        if (const int pressed =
                button_row("choice", {{labels[0], help_of(row), chosen == 0}, {labels[1], "", chosen == 1}});
            pressed >= 0) {
            settings.set(row, row.choices[pressed]);
        }
    } else if (ImGui::BeginCombo("##choice",
                                 shortened(labels[chosen], ImGui::GetContentRegionAvail().x - ui(34)).c_str(),
                                 ImGuiComboFlags_HeightLarge)) {
        for (std::size_t i = 0; i < labels.size(); ++i) {
            if (ImGui::Selectable(labels[i].c_str(), i == chosen)) {
                settings.choose(row, i);
            }
            name_control(labels[i]);
        }
        ImGui::EndCombo();
    }
}

void SettingEditor::draw_number_or_choice(const Setting& row) const {
    // The slider may turn a word into a number, so all is read before it is drawn.
    const auto word = std::find(row.choices.begin(), row.choices.end(), settings.text(row));
    const bool held = word == row.choices.end();
    const std::optional<double> present = simulation.present_value(row);
    double number = held ? settings.value(row).number : present.value_or(row.min);
    // One that moves by itself is taken hold of by dragging it, so it needs no button until then.
    const bool moves = !held && present;
    ImGui::SetNextItemWidth(moves ? -FLT_MIN : -ui(50));
    if (number_slider(row, number, held ? "" : moves ? settings.text(row) + "; drag to hold" : " ")) {
        settings.set(row, number);
    }
    if (moves) {
        return;
    }
    name_control(row.label);
    tooltip(help_of(row));
    ImGui::SameLine(0, ui(4));
    // The button goes through the words, and then back to a number.
    const auto next = held ? row.choices.begin() : word + 1;
    const std::string help = "Click for " + (next != row.choices.end() ? *next : "a number");
    if (button_row("word", {{held ? row.choices[0] : *word, help, !held, row.label + " word"}}) == 0) {
        settings.set(row, next != row.choices.end() ? *next
                          : row.logarithmic
                              ? print_number(std::sqrt(row.min * row.max))
                              : print_number(row.whole ? std::min(row.min + 3, row.max) : (row.min + row.max) / 2));
    }
}

void SettingEditor::draw_colour(const Setting& row) const {
    glm::vec3 value = Colour{static_cast<std::uint32_t>(settings.value(row).number)}.srgb();
    if (ImGui::ColorEdit3("##colour", &value.x, ImGuiColorEditFlags_DisplayHex)) {
        const glm::ivec3 bytes = glm::clamp(value, 0.0F, 1.0F) * 255.0F + 0.5F;
        settings.set(row, fmt::format("{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b));
    }
}

void SettingEditor::draw_path(const Setting& row) const {
    const std::string path = settings.text(row);
    std::vector<Button> buttons{{"Open...", help_of(row)}, {"Remove"}};
    buttons.resize(path.empty() ? 1 : 2);
    const int pressed = button_row("path", buttons);
    if (pressed == 0) {
        browse(row);
    } else if (pressed == 1) {
        settings.reset(row);
    }
    if (!path.empty()) {
        label(shortened(Path(path).filename().string(), ImGui::GetContentRegionAvail().x), palette::muted);
    }
}

void SettingEditor::draw_list(const Setting& row) const {
    std::vector<std::string> texts;
    const std::vector<Value>& items = settings.value(row).items;
    const bool adding = button_row("add", {{row.extensions.empty() ? "Add" : "Add a file...", help_of(row)}}) == 0;
    for (int i = 0; const Value& item : items) {
        ImGui::PushID(i++);
        texts.push_back(draw_item(row, item, ImGui::GetContentRegionAvail().x - ui(32)));
        if (ImGui::Button("×", {-FLT_MIN, 0})) {
            texts.pop_back();
        }
        name_control("Remove from " + row.label);
        ImGui::PopID();
    }
    if (adding && !row.extensions.empty()) {
        browse(row);
    } else if (adding) {
        texts.push_back(row.parts[0].initial + (takes_commas(row) ? "" : separator_of(row) + row.parts[1].initial));
    }
    attempt([&] { settings.set_words(row, texts); });
}

} // namespace framelab
