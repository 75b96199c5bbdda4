#include "modules/code/editor/code_editor.hpp"

#include "engine/platform/system.hpp"
#include "engine/platform/text_file.hpp"
#include "engine/ui/widgets.hpp"
#include "modules/code/editor/typing.hpp"

namespace framelab::code {

CodeEditor::Buffer& CodeEditor::buffer_of(std::size_t pane) {
    const WindowModel& model = window_.model;
    const std::string text = pane_text(model, pane);
    const std::string name = fmt::format("{} {}", model.scene().lesson_in(model.settings()), pane);
    Buffer& buffer = buffers_.try_emplace(name, Buffer{TextEditor(text)}).first->second;
    if (std::exchange(buffers_shown_[pane], &buffer) != &buffer) {
        buffer.scroll = {};
    }
    // The model keeps an emptied pane as one line break.
    if (buffer.editor.text() != text && !(buffer.editor.text().empty() && text == "\n")) {
        buffer.editor.replace_text(text);
        buffer.scroll = {};
    }
    return buffer;
}

void CodeEditor::leave() {
    if (std::exchange(has_caret_, false)) {
        window_.redraw();
    }
}

void CodeEditor::poll() {
    follow_code_file(window_.model);
}

void CodeEditor::add_controls(Slot slot, Settings& /*settings*/) {
    for (std::size_t pane = 0; slot == Slot::below_settings && pane < window_.model.editable_panes(); ++pane) {
        if (has_unsaved_changes(window_.model, pane) &&
            button_row("save", {{pane == 0 ? "Save the code" : "Save the cure",
                                 "To its file, or under a new name (Ctrl+S)"}}) == 0) {
            window_.later([this, pane] { save(pane); });
        }
    }
}

void CodeEditor::save(std::size_t pane) {
    const auto save_as = [this, pane](const Path& file) {
        if (pane < window_.model.editable_panes()) {
            save_pane(window_.model, pane, file);
            window_.deliver(file);
        }
    };
    if (pane >= window_.model.editable_panes()) {
        return;
    }
    const Path file = file_of_pane(window_.model, pane);
    if (!file.empty() && !has_other_text(window_.model, pane, file)) {
        save_as(file);
    } else if (is_in_browser) {
        save_as(window_.free_name("code", ".lua"));
    } else {
        const std::string changed = file.filename().string() + " has changed since this code was loaded from it. ";
        window_.ask_for_file({.title = (file.empty() ? "" : changed) + "Save the code as",
                              .extensions = {".lua"},
                              .saves = true,
                              .folder = file.parent_path()},
                             save_as);
    }
}

bool CodeEditor::take(const Event& event) {
    if (event.type == Event::Type::key_down && event.ctrl && event.letter() == Key{'s'} && !event.repeats) {
        window_.model.begin_step();
        save(pane_);
        return true;
    }
    if (!has_caret_ || pane_ >= window_.model.editable_panes() ||
        (event.type != Event::Type::key_down && event.type != Event::Type::text)) {
        return false;
    }
    Buffer& buffer = buffer_of(pane_);
    const std::string before = buffer.editor.text();
    if (event.type == Event::Type::text) {
        buffer.editor.type(event.text);
    } else if (event.key == Key::escape) {
        leave();
    } else if (event.key == Key::page_down || event.key == Key::page_up) {
        leave();
        return false;
    } else if (!press(buffer.editor, event)) {
        // A key that types something comes again as text. Others, such as F12, are the window's.
        return !event.ctrl && event.key < Key::tab;
    }
    buffer.follows_caret = true;
    if (buffer.editor.text() != before) {
        type_code(window_.model, pane_, buffer.editor.text());
    }
    return true;
}

bool CodeEditor::press(TextEditor& editor, const Event& key) const {
    const Key letter = key.ctrl ? key.letter() : Key::none;
    if (letter != Key{'c'} && letter != Key{'x'} && letter != Key{'v'}) {
        return editor.press(key);
    }
    if (letter == Key{'v'} && !key.repeats) {
        editor.insert(as_plain_text(window_.host.clipboard()));
    } else if (letter != Key{'v'} && !editor.selection().empty()) {
        window_.host.set_clipboard(editor.selection());
        if (letter == Key{'x'}) {
            editor.insert("");
        }
    }
    return true;
}

void CodeEditor::take_pointer(std::size_t pane, const CodeGrid& grid, Point pointer) {
    constexpr float lines_per_notch = 3;
    Buffer& buffer = buffer_of(pane);
    const ImGuiIO& io = ImGui::GetIO();
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        const std::size_t offset = buffer.editor.offset_at(buffer.scroll + grid.cell_near(pointer));
        if (ImGui::IsMouseDoubleClicked(0)) {
            buffer.editor.select_word(offset);
        } else if (ImGui::IsItemActivated() || io.MouseDelta.x != 0 || io.MouseDelta.y != 0) {
            buffer.editor.move_caret(offset, !ImGui::IsItemActivated() || io.KeyShift);
        }
        if (std::exchange(pane_, pane) != pane) {
            window_.redraw();
        }
        has_caret_ = buffer.follows_caret = true;
    } else if (pane == pane_ && ImGui::IsMouseClicked(0)) {
        leave();
    }
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        buffer.scroll.y -= static_cast<int>(std::round(lines_per_notch * io.MouseWheel));
        window_.redraw();
    }
    if (const glm::ivec2 caret = buffer.editor.place_of(buffer.editor.caret());
        std::exchange(buffer.follows_caret, false)) {
        buffer.scroll = glm::clamp(buffer.scroll, caret - grid.cells + glm::ivec2(0, 1), caret);
        buffer.scroll.x = caret.x <= grid.cells.x ? 0 : buffer.scroll.x;
    }
    const int lines = buffer.editor.place_of(buffer.editor.text().size()).y + 1;
    buffer.scroll = glm::max(glm::ivec2(buffer.scroll.x, std::min(buffer.scroll.y, lines - grid.cells.y)), 0);
}

void CodeEditor::draw_over_picture(Rect place) {
    const WindowModel& model = window_.model;
    const gl::Target* picture = window_.picture();
    const Run& run = model.single_run();
    const auto options = run.settings().as<PictureOptions>();
    if (model.editable_panes() == 0 || !options.overlay || picture == nullptr) {
        // It keeps the caret while it waits for its next picture.
        has_caret_ = has_caret_ && model.scene().code && options.overlay && !model.session().is_comparison();
        return;
    }
    const auto& view = dynamic_cast<const CodeView&>(window_.view());
    Canvas canvas = view.canvas_for(run, window_.renderer, *picture);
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

        const auto& [editor, scroll, follows_caret] = buffer_of(i);
        if (const bool has_caret = has_caret_ && pane_ == i; has_caret || scroll != glm::ivec2(0)) {
            pane.code.text = editor.text();
            canvas.rect(pane.place, palette::card);
            draw_code(canvas, pane,
                      CodeEditing{scroll, has_caret ? std::optional(editor.place_of(editor.caret())) : std::nullopt,
                                  editor.place_of(editor.selection_start()), editor.place_of(editor.selection_end())});
        }
        if (const char* mark = "• not saved (Ctrl+S)"; has_unsaved_changes(model, i)) {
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

} // namespace framelab::code
