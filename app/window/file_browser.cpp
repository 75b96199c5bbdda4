#include "window/file_browser.hpp"

#include "engine/ui/widgets.hpp"

#include <algorithm>
#include <optional>
#include <utility>

namespace framelab {

void FileBrowser::ask(FileQuestion question, std::function<void(const Path&)> then) {
    question_ = std::move(question);
    then_ = std::move(then);
    opening_ = true;
    std::error_code ignored;
    enter(!question_.folder.empty() ? question_.folder
          : folder_.empty()         ? std::filesystem::current_path(ignored)
                                    : folder_);
}

void FileBrowser::enter(const Path& folder) {
    std::error_code ignored;
    folder_ = weakly_canonical(folder, ignored);
    typed_.clear();
    to_replace_.clear();
    entries_.assign(1, "../");
    for (const auto& entry : std::filesystem::directory_iterator(folder_, ignored)) {
        const std::string name = entry.path().filename().string();
        const bool is_folder = entry.is_directory(ignored);
        if (!name.starts_with('.') &&
            (is_folder || question_.extensions.empty() ||
             std::count(question_.extensions.begin(), question_.extensions.end(), extension_of(name)) > 0)) {
            entries_.push_back(is_folder ? name + '/' : name);
        }
    }
    std::sort(entries_.begin() + 1, entries_.end(), [](const std::string& a, const std::string& b) {
        return std::pair(!a.ends_with('/'), a) < std::pair(!b.ends_with('/'), b);
    });
}

void FileBrowser::choose(Path path) {
    std::error_code ignored;
    if (is_directory(path, ignored)) {
        enter(path);
        return;
    }
    if (question_.saves && !path.has_extension()) {
        path += question_.extensions.front();
    }
    if (!question_.saves || !exists(path, ignored) || std::exchange(to_replace_, path) == path) {
        ImGui::CloseCurrentPopup();
        then_(path);
    }
}

void FileBrowser::draw() {
    if (std::exchange(opening_, false)) {
        ImGui::OpenPopup("browser");
    }
    const ImVec2 screen = ImGui::GetIO().DisplaySize;
    ImGui::SetNextWindowPos({screen.x / 2, screen.y / 2}, ImGuiCond_Always, {0.5, 0.5});
    ImGui::SetNextWindowSize({std::min(ui(520), screen.x), std::min(ui(440), screen.y)});
    if (!ImGui::BeginPopup("browser", ImGuiWindowFlags_NoMove)) {
        return;
    }
    std::optional<Path> chosen;
    wrapped_label(question_.title);
    wrapped_label(folder_.string(), palette::muted);
    if (!to_replace_.empty()) {
        wrapped_label(to_replace_.filename().string() + " exists. Choose it again to replace it.", palette::notice);
    }
    if (ImGui::IsWindowAppearing() || std::exchange(was_entered_, false)) {
        ImGui::SetKeyboardFocusHere();
    }
    ImGui::SetNextItemWidth(-FLT_MIN);
    if (text_field("##path", typed_, "Type a name or a path, and press Enter")) {
        // As Explorer's "Copy as path" gives it.
        const bool is_quoted = typed_.size() > 2 && typed_.front() == '"' && typed_.back() == '"';
        chosen = folder_ / (is_quoted ? typed_.substr(1, typed_.size() - 2) : typed_);
        was_entered_ = true;
    }
    ImGui::BeginChild("entries", {0, -ImGui::GetFrameHeightWithSpacing()});
    for (int i = 0; const std::string& entry : entries_) {
        ImGui::PushID(i++);
        if (selectable_text(entry)) {
            chosen = folder_ / entry;
        }
        ImGui::PopID();
    }
    ImGui::EndChild();
    if (button({"Cancel"})) {
        ImGui::CloseCurrentPopup();
    }
    if (chosen) {
        choose(*chosen);
    }
    ImGui::EndPopup();
}

} // namespace framelab
