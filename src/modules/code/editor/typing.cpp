#include "modules/code/editor/typing.hpp"

#include "engine/platform/text_file.hpp"

namespace framelab {
namespace {

const CodeSettings& code_settings(const Workspace& workspace) {
    return workspace.scene().code.value();
}

const ShownCode& shown_code(const Workspace& workspace, std::size_t pane) {
    return workspace.single_run().simulation().code()[pane];
}

Settings with_text(const Workspace& workspace, std::size_t pane, const std::string& text) {
    const CodeSettings::Pane& names = code_settings(workspace).panes.at(pane);
    Settings settings = workspace.settings();
    // An empty setting means the lesson's own code.
    settings.assign({{names.text, text.empty() ? "\n" : text}, {names.fallback, shown_code(workspace, pane).running}});
    return settings;
}

const std::string& saved_hash(const Workspace& workspace, std::size_t pane) {
    return workspace.settings().text(code_settings(workspace).panes.at(pane).saved);
}

/// For text that a file holds.
Settings with_saved_text(const Workspace& workspace, std::size_t pane, const Code& code) {
    Settings settings = with_text(workspace, pane, code.text);
    settings.assign({{code_settings(workspace).panes.at(pane).saved, code.hash()}});
    return settings;
}

} // namespace

std::size_t editable_panes(const Workspace& workspace) {
    const Run& run = workspace.single_run();
    const std::optional<CodeSettings>& code = run.scene().code;
    const bool is_shown = code && &workspace.scene() == &run.scene() && !workspace.session().is_comparison() &&
                          workspace.settings().text(code->lesson) == run.settings().text(code->lesson);
    return is_shown ? run.simulation().code().size() : 0;
}

std::string pane_text(const Workspace& workspace, std::size_t pane) {
    const std::string& wanted = workspace.settings().text(code_settings(workspace).panes.at(pane).text);
    return wanted.empty() ? shown_code(workspace, pane).text : wanted;
}

void type_code(Workspace& workspace, std::size_t pane, const std::string& text) {
    const Settings settings = with_text(workspace, pane, text);
    workspace.notebook.note_typing(workspace.scene(), workspace.settings(), settings);
    workspace.change(settings);
}

void take_offered_code(Workspace& workspace) {
    Settings settings = workspace.settings();
    workspace.notebook.take_offer(workspace.scene(), settings);
    workspace.change(settings);
}

std::string file_of_pane(const Workspace& workspace, std::size_t pane) {
    return pane == 0 ? workspace.settings().text(code_settings(workspace).file) : "";
}

bool has_unsaved_changes(const Workspace& workspace, std::size_t pane) {
    const std::string& text = workspace.settings().text(code_settings(workspace).panes.at(pane).text);
    return !text.empty() && Code{{}, text}.hash() != saved_hash(workspace, pane);
}

bool has_other_text(const Workspace& workspace, std::size_t pane, const Path& file) {
    try {
        return exists(file) && read_code(file).hash() != saved_hash(workspace, pane);
    } catch (const Error&) {
        return true; // It is no longer code at all.
    }
}

void save_pane(Workspace& workspace, std::size_t pane, const Path& file) {
    const Code code{{}, pane_text(workspace, pane)};
    write_text(file, code.text);
    Settings settings = with_saved_text(workspace, pane, code);
    if (pane == 0) {
        settings.assign({{code_settings(workspace).file, absolute(file).string()}});
    }
    workspace.notebook.note_typing(workspace.scene(), workspace.settings(), settings);
    workspace.change(settings);
}

void follow_code_file(Workspace& workspace) {
    const std::string file = editable_panes(workspace) > 0 ? file_of_pane(workspace, 0) : "";
    if (std::error_code missing; !std::filesystem::is_regular_file(file, missing)) {
        return;
    }
    // Each saving is taken once, so that undo can go back behind it.
    const std::string stamp = AssetStore::key_of(file);
    std::string& seen = workspace.stamps[workspace.settings().text(code_settings(workspace).lesson) + ' ' + file];
    const std::string before = std::exchange(seen, stamp);
    if (before == stamp || (before.empty() && saved_hash(workspace, 0).empty())) {
        return;
    }
    if (const Code code = read_code(file); code.hash() != saved_hash(workspace, 0)) {
        workspace.begin_step();
        workspace.change(with_saved_text(workspace, 0, code));
    }
}

} // namespace framelab
