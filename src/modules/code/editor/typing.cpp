#include "modules/code/editor/typing.hpp"

#include "engine/platform/text_file.hpp"

namespace framelab::code {
namespace {

const CodeSettings& code_settings(const WindowModel& model) {
    return model.scene().code.value();
}

const ShownCode& shown_code(const WindowModel& model, std::size_t pane) {
    return model.single_run().simulation().code()[pane];
}

Settings with_text(const WindowModel& model, std::size_t pane, const std::string& text) {
    const CodeSettings::Pane& names = code_settings(model).panes.at(pane);
    Settings settings = model.settings();
    // An empty setting means the lesson's own code.
    settings.assign({{names.text, text.empty() ? "\n" : text},
                     {names.fallback, pane < model.editable_panes() ? shown_code(model, pane).running : ""}});
    return settings;
}

const std::string& saved_hash(const WindowModel& model, std::size_t pane) {
    return model.settings().text(code_settings(model).panes.at(pane).saved);
}

/// For text that a file holds.
Settings with_saved_text(const WindowModel& model, std::size_t pane, const Code& code) {
    Settings settings = with_text(model, pane, code.text);
    settings.assign({{code_settings(model).panes.at(pane).saved, code.hash()}});
    return settings;
}

} // namespace

std::string pane_text(const WindowModel& model, std::size_t pane) {
    const std::string& wanted = model.settings().text(code_settings(model).panes.at(pane).text);
    return wanted.empty() ? shown_code(model, pane).text : wanted;
}

void type_code(WindowModel& model, std::size_t pane, const std::string& text) {
    model.change_by_typing(with_text(model, pane, text));
}

std::string file_of_pane(const WindowModel& model, std::size_t pane) {
    return model.settings().text(code_settings(model).panes.at(pane).file);
}

bool has_unsaved_changes(const WindowModel& model, std::size_t pane) {
    const std::string& text = model.settings().text(code_settings(model).panes.at(pane).text);
    return !text.empty() && Code{{}, text}.hash() != saved_hash(model, pane);
}

bool has_other_text(const WindowModel& model, std::size_t pane, const Path& file) {
    try {
        return exists(file) && read_code(file).hash() != saved_hash(model, pane);
    } catch (const Error&) {
        return true; // It is no longer code at all.
    }
}

void save_pane(WindowModel& model, std::size_t pane, const Path& file) {
    const Code code{{}, pane_text(model, pane)};
    write_text(file, code.text);
    Settings settings = with_saved_text(model, pane, code);
    settings.assign({{code_settings(model).panes.at(pane).file, absolute(file).string()}});
    model.change_by_typing(settings);
}

void follow_code_file(WindowModel& model) {
    for (std::size_t pane = 0; model.editable_panes() > 0 && pane < model.scene().panes().size(); ++pane) {
        const std::string file = file_of_pane(model, pane);
        if (std::error_code missing; !std::filesystem::is_regular_file(file, missing)) {
            continue;
        }
        // Each saving is taken once, so that undo can go back behind it.
        const std::string stamp = AssetStore::key_of(file);
        std::string& seen = model.stamps[model.settings().text(code_settings(model).lesson) + ' ' + file];
        const std::string before = std::exchange(seen, stamp);
        if (before == stamp || (before.empty() && saved_hash(model, pane).empty())) {
            continue;
        }
        if (const Code code = read_code(file); code.hash() != saved_hash(model, pane)) {
            model.begin_step();
            model.change(with_saved_text(model, pane, code));
        }
    }
}

} // namespace framelab::code
