#include "window/model/notebook.hpp"

#include "engine/core/text.hpp"

#include <nlohmann/json.hpp>

namespace framelab {
namespace {

constexpr std::size_t most_versions = 20;

std::string page_of(const Scene& scene, const Settings& settings) {
    return scene.name + '/' + scene.lesson_in(settings);
}

/// A lecturer's solution is not the user's to keep.
std::span<const CodeSettings::Pane> typed_panes(const Scene& scene, const Settings& settings) {
    return scene.code && !settings.text(scene.code->judged).empty() ? scene.panes().first(1) : scene.panes();
}

CodeVersion code_in(const Scene& scene, const Settings& settings) {
    CodeVersion code;
    for (const CodeSettings::Pane& pane : typed_panes(scene, settings)) {
        for (const std::string& name : {pane.file, pane.text, pane.fallback, pane.saved}) {
            code[name] = settings.text(name);
        }
    }
    return code;
}

/// A stored version may name anything, so only the scene's code is taken from it.
void put_code(const Scene& scene, CodeVersion version, Settings& settings) {
    for (const auto& [name, text] : code_in(scene, settings)) {
        settings.assign({{name, version[name]}});
    }
}

/// Whether a version has the text that the settings have in their panes.
auto is_shown_by(const Scene& scene, const Settings& settings) {
    return [&](CodeVersion version) {
        return std::ranges::all_of(typed_panes(scene, settings), [&](const CodeSettings::Pane& pane) {
            return version[pane.text] == settings.text(pane.text);
        });
    };
}

std::vector<CodeVersion> with_each_text(std::vector<CodeVersion> versions, std::string (*convert)(const std::string&)) {
    for (CodeVersion& version : versions) {
        for (auto& [name, text] : version) {
            text = convert(text);
        }
    }
    return versions;
}

} // namespace

void Notebook::note_typing(const Scene& scene, const Settings& before, const Settings& after) {
    const std::string page = page_of(scene, after);
    std::vector<CodeVersion>& versions = typed_[page];
    std::erase_if(versions, is_shown_by(scene, before));
    std::erase_if(versions, is_shown_by(scene, after));
    versions.insert(versions.begin(), code_in(scene, after));
    versions.resize(std::min(versions.size(), most_versions));
    note_shown(scene, after);
}

void Notebook::note_shown(const Scene& scene, const Settings& settings, const std::string& stop) {
    shown_[page_of(scene, settings) + stop] = code_in(scene, settings);
}

void Notebook::recall(const Scene& scene, Settings& settings, const std::string& stop) const {
    if (const auto found = shown_.find(page_of(scene, settings) + stop); found != shown_.end() || stop.empty()) {
        put_code(scene, found != shown_.end() ? found->second : CodeVersion(), settings);
    }
}

void Notebook::show_all_typed() {
    for (const auto& [page, versions] : typed_) {
        shown_[page] = versions.front();
    }
}

std::size_t Notebook::offers(const Scene& scene, const Settings& settings) const {
    const auto found = scene.code ? typed_.find(page_of(scene, settings)) : typed_.end();
    return found == typed_.end() ? 0
                                 : found->second.size() - std::count_if(found->second.begin(), found->second.end(),
                                                                        is_shown_by(scene, settings));
}

void Notebook::take_offer(const Scene& scene, Settings& settings) const {
    if (offers(scene, settings) > 0) {
        const std::vector<CodeVersion>& versions = typed_.at(page_of(scene, settings));
        const auto shown = std::find_if(versions.begin(), versions.end(), is_shown_by(scene, settings));
        put_code(scene, versions.end() - shown <= 1 ? versions.front() : shown[1], settings);
    }
}

Json Notebook::merged_into(Json stored) {
    for (const auto& [page, own] : typed_) {
        const std::vector<CodeVersion> before = std::exchange(merged_[page], own);
        std::vector<CodeVersion> all;
        const auto add = [&](const std::vector<CodeVersion>& versions, const std::vector<CodeVersion>& except) {
            for (const CodeVersion& version : versions) {
                if (std::ranges::count(all, version) + std::ranges::count(except, version) == 0) {
                    all.push_back(version);
                }
            }
        };
        std::vector<CodeVersion> typed_over = before;
        std::erase_if(typed_over, [&now = own](const CodeVersion& old) { return std::ranges::count(now, old) > 0; });
        add(own, before); // What is new here is the newest.
        add(with_each_text(stored.value(page, std::vector<CodeVersion>()), percent_decoded), typed_over);
        add(own, {});
        all.resize(std::min(all.size(), most_versions));
        stored[page] = with_each_text(all, escaped_for_json);
    }
    return stored;
}

void Notebook::read(const Json& stored) {
    for (const auto& [page, versions] : stored.get<std::map<std::string, std::vector<CodeVersion>>>()) {
        if (!versions.empty()) {
            merged_[page] = typed_[page] = with_each_text(versions, percent_decoded);
        }
    }
}

} // namespace framelab
