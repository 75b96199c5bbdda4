// The workspace's files: what is dropped on it, what Compare shows, and what it saves.

#include "core/error.hpp"
#include "platform/system.hpp"
#include "scenes/catalog.hpp"
#include "window/workspace.hpp"

namespace framelab {

void Workspace::open_file(const Path& path) {
    disturb();
    const std::string extension = extension_of(path);
    if (extension == ".png" || extension == ".jpg" || extension == ".jpeg") {
        open_picture(path);
        return;
    }
    std::vector<const Scene*> takers = all_scenes();
    takers.insert(takers.begin(), &track().scene());
    for (const Scene* scene : takers) {
        if (const Setting* row = scene->opens(extension)) {
            give(*scene, *row, path);
            return;
        }
    }
    const Setting* any = track().scene().opens("*");
    if (any == nullptr) {
        fail("{}: is not a picture, a frame log, code, a mesh or a recording, by its name", path.string());
    }
    give(track().scene(), *any, path);
}

void Workspace::give(const Scene& scene, const Setting& row, const Path& path) {
    const bool present = player().edited() != nullptr && &track().scene() == &scene;
    Settings settings = present ? track().settings() : scene.defaults();
    give_file(settings, row, path);
    if (present) {
        edit(settings);
    } else {
        open(scene, settings);
    }
}

void Workspace::load_saved_files() {
    for (const Setting& row : track().settings().table()) {
        const std::string file = row.load != nullptr ? track().settings().text(row) : "";
        if (std::error_code missing; file.empty() || !std::filesystem::is_regular_file(file, missing)) {
            continue;
        }
        const std::string state = AssetStore::key_of(file);
        if (const std::string before = std::exchange(watched_[file], state); !before.empty() && before != state) {
            Settings settings = track().settings();
            settings.set(row, file);
            messages_.clear();
            edit(settings);
        }
    }
}

void Workspace::open_picture(const Path& path) {
    if (comparison_) {
        compare_file(comparison_->edited_side(), path);
    } else if (const std::string saved = read_image(path).saved_runs; !saved.empty()) {
        about(path.string(), [&] {
            std::vector<SavedRun> saved_runs = parse_saved_runs(saved, find_scene);
            for (SavedRun& each : saved_runs) {
                locate_files(each, path);
            }
            restore(saved_runs);
        });
    } else if (const Setting* row = track().scene().opens(extension_of(path))) {
        give(track().scene(), *row, path);
    } else {
        compare_file(1, path);
        messages_.say(fmt::format("{} has no framelab settings in it, so it is shown as side B of Compare",
                                  path.filename().string()));
    }
}

void Workspace::restore(const std::vector<SavedRun>& saved_runs) {
    if (saved_runs.size() == 1) {
        left_.insert_or_assign(&solo_.run().scene(), solo_.run().settings());
        solo_.restore(saved_runs[0]);
        comparison_.reset();
    } else {
        std::unique_ptr<Comparison> restored = make_comparison();
        restored->restore(saved_runs);
        restored->wait();
        comparison_ = std::move(restored);
    }
    looped_.reset();
    paused_ = true;
    disturb();
}

std::unique_ptr<Comparison> Workspace::make_comparison() {
    return std::make_unique<Comparison>(Track(store_), Track(store_), *renderer_);
}

void Workspace::toggle_compare() {
    if (comparison_) {
        Settings settings = with_windows_own(solo_.track().settings());
        comparison_.reset();
        solo_.track().edit(settings);
    } else {
        std::unique_ptr<Comparison> opened = make_comparison();
        opened->open(solo_.run().scene(), solo_.run().settings());
        opened->wait();
        comparison_ = std::move(opened);
        paused_ = false;
    }
    looped_.reset();
    disturb();
}

void Workspace::change_panes(const std::function<void(CompareView&)>& change) {
    if (comparison_) {
        change(comparison_->panes());
        stale_ = true;
    }
}

void Workspace::compare_file(std::size_t side, const Path& path) {
    Image image = read_image(path);
    if (!comparison_) {
        toggle_compare();
    }
    comparison_->show_file(side, path, std::move(image));
    // So that a second file goes to the other side.
    comparison_->edit_side(1 - side);
    looped_.reset();
    disturb();
}

void Workspace::compare_last_screenshots() {
    comparison_.reset();
    compare_file(0, gallery_.thumbnails().at(1).path);
    compare_file(1, gallery_.thumbnails().at(0).path);
}

void Workspace::save_screenshot() {
    interrupted_ = true;
    player().paint(area_, {});
    Image image = read_picture(*player().picture());
    image.saved_runs = player().saved();
    messages_.say("Saved " + host_->deliver(gallery_.save(image, subject())));
    for (Journal* journal : player().journals()) {
        journal->note_screenshot();
    }
}

void Workspace::film(std::string_view ending) {
    if (is_in_browser) {
        fail("Recording needs ffmpeg, so it is in the desktop program");
    }
    filming_ = std::make_unique<Filming>(player().copy(), area_, looped_.value(), play_options().playback,
                                         gallery_.free_name(subject(), ending));
    disturb();
}

std::string Workspace::present_words() {
    Settings settings = settings_at_present(track().run());
    settings.reset(settings[&PictureOptions::size]);
    return command_words(track().run().scene(), settings);
}

void Workspace::copy_command() {
    const std::string command = is_in_browser ? host_->link_to(present_words()) : player().command();
    host_->set_clipboard(command);
    messages_.say(is_in_browser ? "Copied a link to this moment" : "Copied: " + command);
}

} // namespace framelab
