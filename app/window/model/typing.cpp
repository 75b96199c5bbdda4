#include "window/model/typing.hpp"

namespace framelab {
namespace {

const CodeSettings& code_settings(const Workspace& workspace) {
    return workspace.scene().code.value();
}

const ShownCode& shown_code(const Workspace& workspace, std::size_t pane) {
    return workspace.single_run().simulation().code()[pane];
}

Settings with_text(const Workspace& workspace, std::size_t pane, const std::string& text) {
    const auto& [text_name, fallback_name] = code_settings(workspace).panes.at(pane);
    Settings settings = workspace.settings();
    // An empty setting means the lesson's own code.
    settings.assign({{text_name, text.empty() ? "\n" : text}, {fallback_name, shown_code(workspace, pane).running}});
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
    return !text.empty() && !workspace.code_files.holds(file_of_pane(workspace, pane), text);
}

void save_pane(Workspace& workspace, std::size_t pane, const Path& file) {
    const std::string text = pane_text(workspace, pane);
    workspace.code_files.save(absolute(file).string(), text);
    if (pane == 0 && file_of_pane(workspace, pane) != absolute(file)) {
        Settings settings = with_text(workspace, pane, text);
        settings.assign({{code_settings(workspace).file, absolute(file).string()}});
        workspace.notebook.note_typing(workspace.scene(), workspace.settings(), settings);
        workspace.change(settings);
    }
}

void follow_code_file(Workspace& workspace) {
    if (editable_panes(workspace) == 0) {
        return;
    }
    if (const std::optional<std::string> text = workspace.code_files.take_change(file_of_pane(workspace, 0))) {
        workspace.begin_step();
        workspace.change(with_text(workspace, 0, *text));
    }
}

} // namespace framelab
