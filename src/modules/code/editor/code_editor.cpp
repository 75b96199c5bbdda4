#include "modules/code/editor/code_editor.hpp"

#include "engine/platform/text_file.hpp"
#include "engine/ui/widgets.hpp"
#include "modules/code/editor/typing.hpp"

namespace framelab {

CodeEditor::Page& CodeEditor::page_of(std::size_t pane) {
    const Workspace& workspace = actions_.workspace;
    const std::string text = pane_text(workspace, pane);
    const std::string name =
        fmt::format("{} {}", workspace.settings().text(workspace.scene().code.value().lesson), pane);
    Page& page = pages_.try_emplace(name, Page{TextEditor(text)}).first->second;
    if (std::exchange(pages_shown_[pane], &page) != &page) {
        page.scroll = {};
    }
    // The workspace keeps an emptied pane as one line break.
    if (page.editor.text() != text && !(page.editor.text().empty() && text == "\n")) {
        page.editor.replace_text(text);
        page.scroll = {};
    }
    return page;
}

void CodeEditor::leave() {
    if (std::exchange(has_caret_, false)) {
        actions_.stage.invalidate();
    }
}

bool CodeEditor::take(const Event& event) {
    if (!has_caret_ || pane_ >= editable_panes(actions_.workspace) ||
        (event.type != Event::Type::key_down && event.type != Event::Type::text)) {
        return false;
    }
    Page& page = page_of(pane_);
    const std::string before = page.editor.text();
    if (event.type == Event::Type::text) {
        page.editor.type(event.text);
    } else if (event.key == Key::escape) {
        leave();
    } else if (event.key == Key::page_down || event.key == Key::page_up) {
        leave();
        return false;
    } else if (!press(page.editor, event)) {
        // A key that types something comes again as text. Others, such as F12 or Ctrl+S, are the window's.
        return !event.ctrl && event.key < Key::tab;
    }
    page.follows_caret = true;
    if (page.editor.text() != before) {
        type_code(actions_.workspace, pane_, page.editor.text());
    }
    return true;
}

bool CodeEditor::press(TextEditor& editor, const Event& key) const {
    const Key letter = key.ctrl ? key.letter() : Key::none;
    if (letter != Key{'c'} && letter != Key{'x'} && letter != Key{'v'}) {
        return editor.press(key);
    }
    if (letter == Key{'v'} && !key.repeats) {
        editor.insert(as_plain_text(actions_.host.clipboard()));
    } else if (letter != Key{'v'} && !editor.selection().empty()) {
        actions_.host.set_clipboard(editor.selection());
        if (letter == Key{'x'}) {
            editor.insert("");
        }
    }
    return true;
}

void CodeEditor::take_pointer(std::size_t pane, const CodeGrid& grid, Point pointer) {
    constexpr float lines_per_notch = 3;
    Page& page = page_of(pane);
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        const std::size_t offset = page.editor.offset_at(page.scroll + grid.cell_near(pointer));
        if (ImGui::IsMouseDoubleClicked(0)) {
            page.editor.select_word(offset);
        } else if (ImGui::IsItemActivated() || io.MouseDelta.x != 0 || io.MouseDelta.y != 0) {
            page.editor.move_caret(offset, !ImGui::IsItemActivated() || io.KeyShift);
        }
        if (std::exchange(pane_, pane) != pane) {
            actions_.stage.invalidate();
        }
        has_caret_ = page.follows_caret = true;
    } else if (pane == pane_ && ImGui::IsMouseClicked(0)) {
        leave();
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        page.scroll.y -= static_cast<int>(std::round(lines_per_notch * io.MouseWheel));
        actions_.stage.invalidate();
    }
    if (const glm::ivec2 caret = page.editor.place_of(page.editor.caret()); std::exchange(page.follows_caret, false)) {
        page.scroll = glm::clamp(page.scroll, caret - grid.cells + glm::ivec2(0, 1), caret);
        page.scroll.x = caret.x <= grid.cells.x ? 0 : page.scroll.x;
    }
    const int lines = page.editor.place_of(page.editor.text().size()).y + 1;
    page.scroll = glm::max(glm::ivec2(page.scroll.x, std::min(page.scroll.y, lines - grid.cells.y)), 0);
}

void CodeEditor::draw(Rect place) {
    const Workspace& workspace = actions_.workspace;
    const gl::Target* picture = actions_.stage.picture();
    const Run& run = workspace.single_run();
    const auto options = run.settings().as<PictureOptions>();
    if (editable_panes(workspace) == 0 || !options.overlay || picture == nullptr ||
        !actions_.stage.shows(workspace.session())) {
        // It keeps the caret while it waits for its next picture.
        has_caret_ = has_caret_ && workspace.scene().code && options.overlay && !workspace.session().is_comparison();
        return;
    }
    const View& view = actions_.stage.view(workspace.session());
    Canvas canvas = view.canvas_for(run, actions_.stage.renderer(), *picture);
    const float to_window =
        canvas.scale() * static_cast<float>(place.width) / static_cast<float>(picture->size().width);
    const Point origin(place.x, place.y);
    std::vector<CodePane> panes = view.code_panes(run, canvas.bounds());
    if (pane_ >= panes.size()) {
        leave();
        pane_ = 0;
    }
    for (std::size_t i = 0; i < panes.size(); ++i) {
        CodePane& pane = panes[i];
        const Point low = glm::round(origin + pane.place.at(0, 0) * to_window);
        const Point size = glm::max(glm::floor(Point(pane.place.width, pane.place.height) * to_window), 1.0F);
        ImGui::SetCursorScreenPos({low.x, low.y});
        const std::string& name = run.scene().code.value().panes[i].text;
        ImGui::InvisibleButton(name.c_str(), {size.x, size.y});
        name_control(name);
        const ImVec2 mouse = ImGui::GetIO().MousePos;
        take_pointer(i, CodeGrid(canvas, pane), (Point(mouse.x, mouse.y) - origin) / to_window);

        const auto& [editor, scroll, follows_caret] = page_of(i);
        if (const bool has_caret = has_caret_ && pane_ == i; has_caret || scroll != glm::ivec2(0)) {
            pane.code.text = editor.text();
            canvas.rect(pane.place, palette::card);
            draw_code(canvas, pane,
                      CodeEditing{scroll, has_caret ? std::optional(editor.place_of(editor.caret())) : std::nullopt,
                                  editor.place_of(editor.selection_start()), editor.place_of(editor.selection_end())});
        }
        if (const char* mark = "• not saved (Ctrl+S)"; has_unsaved_changes(workspace, i)) {
            // Beside the picture's own title of the pane, but no part of a screenshot.
            ImFont* font = gui_font(Font::small);
            const ImVec2 extent = font->CalcTextSizeA(ui(line_height(Font::small)), FLT_MAX, 0, mark);
            ImGui::GetWindowDrawList()->AddText(font, ui(line_height(Font::small)),
                                                {std::round(low.x + size.x - extent.x - 8 * to_window),
                                                 std::round(low.y - 11 * to_window - extent.y / 2)},
                                                ink(palette::notice), mark);
        }
    }
    canvas.flush();
}

} // namespace framelab
