#include "window/editor/code_editor.hpp"

#include "core/limits.hpp"
#include "window/gui/widgets.hpp"

namespace framelab {
namespace {

ImVec2 size_of(std::string_view text) {
    return ImGui::CalcTextSize(text.data(), text.data() + text.size());
}

int note_cursor(ImGuiInputTextCallbackData* data) {
    *static_cast<int*>(data->UserData) = data->CursorPos;
    return 0;
}

void draw_error(const CodeError& error, ImVec2 low, ImVec2 high) {
    const std::string text =
        error.line > 0 ? fmt::format("Line {}: {}", error.line, error.cause) : "The code " + error.cause;
    const float width = high.x - low.x - ui(16);
    const float top = high.y - ImGui::CalcTextSize(text.c_str(), nullptr, false, width).y - ui(8);
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    list.AddRectFilled({low.x, top}, high, ink(palette::notice), ui(4));
    list.AddText(ImGui::GetFont(), ImGui::GetFontSize(), {low.x + ui(8), top + ui(4)}, ink(palette::backdrop),
                 text.c_str(), nullptr, width);
}

} // namespace

/// ImGui's field has one colour, so it is made invisible, and as large as the text, which is drawn here.
bool CodeEditor::draw_text(Draft& draft, const CodePane& pane, int faulty_line) {
    const float pitch = ImGui::GetFontSize();
    const std::vector<CodeLine> lines = colour_code(draft.text, pane.other);
    const ImVec2 origin = ImGui::GetCursorScreenPos();
    const ImVec2 room = ImGui::GetContentRegionAvail();
    const ImVec2 size(std::max(size_of(draft.text).x + ui(14), room.x),
                      std::max(pitch * static_cast<float>(lines.size()) + 1, room.y));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    for (int i = 0; const CodeLine& line : lines) {
        ImVec2 pen(origin.x + ui(10), origin.y + pitch * static_cast<float>(i++));
        if (const Colour mark = i == faulty_line ? palette::notice : pane.colour; line.differs || i == faulty_line) {
            list.AddRectFilled({origin.x, pen.y}, {origin.x + size.x, pen.y + pitch},
                               ink(mark.faded(i == faulty_line ? 0.3F : 0.16F)));
            list.AddRectFilled({origin.x, pen.y}, {origin.x + ui(3), pen.y + pitch}, ink(mark));
        }
        for (const Token& token : line.tokens) {
            list.AddText(pen, ink(colour_of(token.kind)), token.text.c_str());
            pen.x += ImGui::GetFont()->CalcTextSizeA(pitch, FLT_MAX, 0, token.text.c_str()).x;
        }
    }

    std::string buffer = draft.text;
    buffer.resize(limits::max_code_bytes + 1);
    const int cursor_before = draft.cursor;
    for (const ImGuiCol part : {ImGuiCol_Text, ImGuiCol_FrameBg, ImGuiCol_ScrollbarBg, ImGuiCol_ScrollbarGrab}) {
        ImGui::PushStyleColor(part, 0U);
    }
    ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, {ui(10), 0});
    // Escape only leaves the field, where ImGui would also undo all that was typed.
    const bool changed =
        ImGui::InputTextMultiline("##code", buffer.data(), buffer.size(), size,
                                  ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackAlways |
                                      ImGuiInputTextFlags_NoHorizontalScroll,
                                  note_cursor, &draft.cursor) &&
        ImGui::IsItemActive();
    ImGui::PopStyleVar();
    ImGui::PopStyleColor(4);
    name_control(pane.setting);
    if (changed) {
        draft.text = buffer.substr(0, buffer.find('\0'));
    }
    if (ImGui::IsItemActive()) {
        const std::string_view before = std::string_view(draft.text).substr(0, static_cast<std::size_t>(draft.cursor));
        const ImVec2 caret(origin.x + ui(10) + size_of(before.substr(before.rfind('\n') + 1)).x,
                           origin.y + pitch * static_cast<float>(std::count(before.begin(), before.end(), '\n')));
        list.AddRectFilled({caret.x - ui(1), caret.y}, {caret.x + ui(0.5F), caret.y + pitch}, ink(palette::text));
        if (draft.cursor != cursor_before && !ImGui::IsRectVisible(caret, {caret.x + 1, caret.y + 1})) {
            ImGui::SetScrollFromPosY(caret.y - ImGui::GetWindowPos().y);
            ImGui::SetScrollFromPosX(caret.x - ImGui::GetWindowPos().x);
        }
    }
    return changed;
}

void CodeEditor::draw(Workspace& workspace, Actions& actions, Rect place) {
    const Run& run = workspace.track().run();
    const auto options = run.settings().as<PictureOptions>();
    if (workspace.comparison() != nullptr || !options.overlay || run.pipeline() != nullptr) {
        return;
    }
    const View& view = workspace.player().view();
    const float canvas_scale = view.canvas_scale(run);
    const float scale = canvas_scale * static_cast<float>(place.width) / static_cast<float>(options.size.width);
    const std::optional<CodeError>& error = workspace.track().code_error();
    for (const CodePane& pane : view.code_panes(run, {0, 0, static_cast<float>(options.size.width) / canvas_scale,
                                                      static_cast<float>(options.size.height) / canvas_scale})) {
        const ImVec2 low(std::round(static_cast<float>(place.x) + pane.place.x * scale),
                         std::round(static_cast<float>(place.y) + pane.place.y * scale));
        const ImVec2 high(low.x + std::floor(pane.place.width * scale), low.y + std::floor(pane.place.height * scale));
        ImGui::SetNextWindowPos(low);
        ImGui::SetNextWindowSize({high.x - low.x, high.y - low.y});
        ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {0, 0});
        ImGui::Begin(pane.setting.c_str(), nullptr,
                     ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove |
                         ImGuiWindowFlags_NoBackground | ImGuiWindowFlags_NoFocusOnAppearing |
                         ImGuiWindowFlags_HorizontalScrollbar);
        ImGui::PopStyleVar();
        const bool is_faulty = error && last_edited_ == pane.setting;
        const bool is_typed_in = ImGui::IsWindowFocused(ImGuiFocusedFlags_ChildWindows) && ImGui::GetIO().WantTextInput;
        Draft& draft = drafts_[pane.setting];
        // Until the mouse comes, the picture's own, larger text shows.
        const bool is_open =
            is_typed_in || is_faulty ||
            ImGui::IsWindowHovered(ImGuiHoveredFlags_ChildWindows | ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
        if (!is_typed_in && !is_faulty && !workspace.loading()) {
            draft.text = pane.text;
        }
        if (is_open) {
            ImGui::GetWindowDrawList()->AddRectFilled(low, high, ink(palette::card));
            imgui::push_font(gui_font(Font::code));
            if (draw_text(draft, pane, is_faulty ? error->line : 0)) {
                last_edited_ = pane.setting;
                actions.later([&workspace, setting = pane.setting, text = draft.text] {
                    workspace.type_code(setting, text.empty() ? "\n" : text);
                });
            }
            ImGui::PopFont();
        }
        if (is_faulty) {
            // Under the pane, so that it hides no line.
            draw_error(*error, low, {high.x, high.y + ui(28)});
        }
        ImGui::End();
    }
}

} // namespace framelab
