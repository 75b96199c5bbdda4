#include "window/model/notebook.hpp"

#include "core/text.hpp"

#include <nlohmann/json.hpp>

namespace framelab {
namespace {

constexpr std::size_t most_versions = 20;

std::string page_of(const Scene& scene, const Settings& settings) {
    return scene.name + '/' + (scene.code ? settings.text(scene.code->lesson) : "");
}

Assignments code_in(const Scene& scene, const Settings& settings) {
    Assignments code;
    if (scene.code) {
        code.emplace_back(scene.code->file, settings.text(scene.code->file));
        for (const auto& [text, fallback] : scene.code->panes) {
            code.insert(code.end(), {{text, settings.text(text)}, {fallback, settings.text(fallback)}});
        }
    }
    return code;
}

/// A stored version may name anything, so only the scene's code is taken from it.
void put_code(const Scene& scene, const Assignments& version, Settings& settings) {
    const std::map<std::string, std::string> values(version.begin(), version.end());
    for (const auto& [name, text] : code_in(scene, settings)) {
        settings.assign({{name, values.contains(name) ? values.at(name) : ""}});
    }
}

/// By the text in the panes alone.
auto is_shown_by(const Scene& scene, const Settings& settings) {
    return [&](const Assignments& version) {
        const std::vector<CodeSettings::Pane>& panes = scene.code.value().panes;
        return std::all_of(panes.begin(), panes.end(), [&](const CodeSettings::Pane& pane) {
            return std::count(version.begin(), version.end(), std::pair(pane.text, settings.text(pane.text))) > 0;
        });
    };
}

} // namespace

void Notebook::note_typing(const Scene& scene, const Settings& before, const Settings& after) {
    const std::string page = page_of(scene, after);
    std::vector<Assignments>& versions = typed_[page];
    std::erase_if(versions, is_shown_by(scene, before));
    std::erase_if(versions, is_shown_by(scene, after));
    versions.insert(versions.begin(), code_in(scene, after));
    versions.resize(std::min(versions.size(), most_versions));
    typed_here_.insert(page);
    note_shown(scene, after);
}

void Notebook::note_shown(const Scene& scene, const Settings& settings) {
    shown_[page_of(scene, settings)] = code_in(scene, settings);
}

void Notebook::recall(const Scene& scene, Settings& settings) const {
    const auto found = shown_.find(page_of(scene, settings));
    put_code(scene, found != shown_.end() ? found->second : Assignments(), settings);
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
        const std::vector<Assignments>& versions = typed_.at(page_of(scene, settings));
        const auto shown = std::find_if(versions.begin(), versions.end(), is_shown_by(scene, settings));
        put_code(scene, versions.end() - shown <= 1 ? versions.front() : shown[1], settings);
    }
}

Json Notebook::json(Json stored) const {
    for (const auto& [page, versions] : typed_) {
        if (typed_here_.contains(page) || !stored.contains(page)) {
            stored[page] = Json::array();
            for (const Assignments& version : versions) {
                Json& values = stored[page].emplace_back();
                for (const auto& [name, text] : version) {
                    values[name] = escaped_for_json(text);
                }
            }
        }
    }
    return stored;
}

void Notebook::read(const Json& stored) {
    for (const auto& [page, versions] :
         stored.get<std::map<std::string, std::vector<std::map<std::string, std::string>>>>()) {
        for (const auto& values : versions) {
            Assignments& version = typed_[page].emplace_back();
            for (const auto& [name, text] : values) {
                version.emplace_back(name, percent_decoded(text));
            }
        }
    }
}

} // namespace framelab
