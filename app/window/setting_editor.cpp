#include "window/setting_editor.hpp"

#include "core/input_file.hpp"
#include "core/text.hpp"
#include "window/widgets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

namespace framelab {
namespace {

constexpr float label_column = 122;

/// One item of a list: a file's name, then a slider for each number. Gives its new text.
std::string draw_item(const Setting& row, const Value& item, float width) {
    std::vector<std::string> texts;
    const float share =
        (width - ui(6) * static_cast<float>(row.fields.size() - 1)) / static_cast<float>(row.fields.size());
    const float start = ImGui::GetCursorPosX();
    for (std::size_t i = 0; i < row.fields.size(); ++i) {
        Setting field = row.fields[i];
        texts.push_back(item.items[i].text);
        ImGui::PushID(static_cast<int>(i));
        if (field.kind == Kind::path) {
            ImGui::AlignTextToFramePadding();
            label(shortened(Path(texts[i]).filename(), share));
            tooltip(texts[i]);
        } else {
            field.logarithmic = field.max > 1;
            ImGui::SetNextItemWidth(share);
            if (double number = item.items[i].number; number_slider(field, number)) {
                texts[i] = print_number(number);
            }
        }
        ImGui::PopID();
        ImGui::SameLine(start + (share + ui(6)) * static_cast<float>(i + 1));
    }
    return join(texts, std::string(1, row.separator));
}

} // namespace

bool number_slider(const Setting& row, double& number, const std::string& text) {
    // ImGui rounds to the format, and a logarithmic slider's resolution near zero follows it too.
    const int decimals = row.whole || (row.max > 100 && row.logarithmic && std::abs(number) >= 10) ||
                                 (row.max > 1000 && !row.logarithmic)
                             ? 0
                             : 1 + static_cast<int>(row.max <= 20 || row.min == 0.001);
    const std::string format = text.empty() ? fmt::format("%.{}f {}", decimals, row.unit) : text;
    const bool changed = slider("##number", number, row.min, row.max, format, row.logarithmic);
    number = std::isfinite(number) ? std::clamp(row.whole ? std::round(number) : number, row.min, row.max) : row.min;
    return changed;
}

void SettingEditor::draw_all(Place place) const {
    for (const Setting& row : settings.table()) {
        if (row.place == place) {
            draw(row);
        }
    }
}

void SettingEditor::draw(const Setting& row) const {
    const std::string help = fmt::format("{}\n--{} {}", row.help, row.name, placeholder(row));
    const bool differs = std::count(marked.begin(), marked.end(), row.name) > 0;
    ImGui::PushID(row.name.c_str());
    ImGui::AlignTextToFramePadding();
    label(differs ? "• " + row.label : row.label, differs ? palette::notice : palette::text);
    tooltip(help);
    ImGui::SameLine(ui(label_column));
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (row.kind == Kind::toggle) {
        if (bool on = settings.is_on(row.name); ImGui::Checkbox("##toggle", &on)) {
            settings.set(row.name, on ? "on" : "off");
        }
    } else if (row.kind == Kind::number) {
        if (double number = settings.number(row.name); number_slider(row, number)) {
            settings.set_number(row.name, number);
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
    } else if (std::string text = settings.text(row.name); text_field("##text", text)) {
        attempt([&] { settings.set(row.name, text); });
    }
    tooltip(help);
    ImGui::PopID();
}

void SettingEditor::draw_choice(const Setting& row) const {
    const std::vector<std::string>& labels = row.choice_labels.empty() ? row.choices : row.choice_labels;
    const auto chosen = static_cast<std::size_t>(settings.integer(row.name));
    if (labels.size() == 2) {
        if (const int pressed =
                button_row("choice", {{labels[0], "", chosen == 0}, {labels[1], row.help, chosen == 1}});
            pressed >= 0) {
            settings.set(row.name, row.choices[pressed]);
        }
    } else if (ImGui::BeginCombo("##choice",
                                 shortened(labels[chosen], ImGui::GetContentRegionAvail().x - ui(34)).c_str(),
                                 ImGuiComboFlags_HeightLarge)) {
        for (std::size_t i = 0; i < labels.size(); ++i) {
            if (ImGui::Selectable(labels[i].c_str(), i == chosen)) {
                settings.set(row.name, row.choices[i]);
            }
        }
        ImGui::EndCombo();
    }
}

void SettingEditor::draw_number_or_choice(const Setting& row) const {
    const std::optional<double> held = settings.number_if_any(row.name);
    double number = held.value_or(row.name == "focus" ? focus.value_or(0) : row.min);
    ImGui::SetNextItemWidth(-ui(50));
    if (number_slider(row, number, held ? "" : " ")) {
        settings.set_number(row.name, number);
    }
    ImGui::SameLine(0, ui(4));
    if (button_row("word", {{row.choices[0], "", !held}}) == 0) {
        settings.set(row.name,
                     held ? row.choices[0]
                          : print_number(row.whole ? std::min(row.min + 3, row.max) : (row.min + row.max) / 2));
    }
}

void SettingEditor::draw_colour(const Setting& row) const {
    glm::vec3 value = Colour{static_cast<std::uint32_t>(settings.number(row.name))}.srgb();
    if (ImGui::ColorEdit3("##colour", &value.x, ImGuiColorEditFlags_DisplayHex)) {
        const glm::ivec3 bytes = glm::clamp(value, 0.0F, 1.0F) * 255.0F + 0.5F;
        settings.set(row.name, fmt::format("{:02x}{:02x}{:02x}", bytes.r, bytes.g, bytes.b));
    }
}

void SettingEditor::draw_path(const Setting& row) const {
    const std::string path = settings.text(row.name);
    const int pressed =
        path.empty() ? button_row("path", {{"Open..."}}) : button_row("path", {{"Open..."}, {"Remove"}});
    if (pressed == 0) {
        browse(row);
    } else if (pressed == 1) {
        settings.reset(row.name);
    }
    if (!path.empty()) {
        label(shortened(Path(path).filename(), ImGui::GetContentRegionAvail().x), palette::muted);
    }
}

void SettingEditor::draw_list(const Setting& row) const {
    std::vector<std::string> texts;
    const std::vector<Value>& items = settings.items(row.name);
    const bool adding = button_row("add", {{row.extensions.empty() ? "Add" : "Add a file...", row.help}}) == 0;
    for (int i = 0; const Value& item : items) {
        ImGui::PushID(i++);
        texts.push_back(draw_item(row, item, ImGui::GetContentRegionAvail().x - ui(32)));
        if (ImGui::Button("×", {-FLT_MIN, 0})) {
            texts.pop_back();
        }
        ImGui::PopID();
    }
    if (adding && !row.extensions.empty()) {
        browse(row);
    } else if (adding) {
        texts.push_back(row.fields[0].initial + (takes_commas(row) ? "" : row.separator + row.fields[1].initial));
    }
    attempt([&] { settings.set_words(row.name, texts); });
}

} // namespace framelab
