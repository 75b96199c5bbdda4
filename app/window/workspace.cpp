#include "window/workspace.hpp"

#include "core/error.hpp"
#include "core/output_file.hpp"
#include "image/png.hpp"
#include "image/resample.hpp"

#include <SDL.h>

#include <algorithm>
#include <optional>

namespace framelab {
namespace {

constexpr std::size_t messages_kept = 3;
constexpr std::size_t records_kept = 1000;
constexpr std::size_t thumbnails_kept = 8;
constexpr Size thumbnail_size{176, 108};

bool is_picture_name(const Path& path) {
    return extension_of(path) == ".png" || extension_of(path) == ".jpg" || extension_of(path) == ".jpeg";
}

} // namespace

void Workspace::attempt(const std::function<void()>& action) {
    try {
        action();
    } catch (const Interrupted&) {
        // The loop ends by itself.
    } catch (const std::exception& error) {
        say(error.what(), true);
    }
}

void Workspace::say(std::string text, bool is_error) {
    if (std::erase_if(messages, [&](const Message& message) { return message.text == text; }) == 0) {
        fmt::print(stderr, "framelab: {}\n", text);
    }
    messages.push_front({std::move(text), is_error, SystemClock().now() + (is_error ? 10s : 5s)});
    messages.resize(std::min(messages.size(), messages_kept));
}

void Workspace::poll() {
    attempt([&] {
        if (!stage().poll()) {
            return;
        }
        picture_stale = needs_new_base = true;
        records.clear();
        if (const LiveRun* live = stage().edited(); live != nullptr && live->run()->notes() != notes_said_) {
            notes_said_ = live->run()->notes();
            for (const std::string& note : notes_said_) {
                say(note);
            }
        }
    });
}

const gl::Target& Workspace::paint(Size area) {
    area_ = area;
    return stage().paint(area, paused);
}

void Workspace::record(FrameRecord frame) {
    records.push_back(std::move(frame));
    if (records.size() > records_kept) {
        records.pop_front();
    }
}

void Workspace::edit(const Settings& settings) {
    stage().edit(settings, paused);
    picture_stale = true;
}

void Workspace::handle(const Input& input) {
    stage().handle(input);
    picture_stale = true;
}

/// A scene's defaults, but for how this window keeps time and where it caches.
Settings Workspace::fresh_settings(const Scene& scene) {
    const Settings& present = solo_.edited()->settings();
    Settings settings = scene.defaults();
    for (const char* name : {"size", "clock", "limiter", "vsync", "cache-dir"}) {
        if (present.has(name) && settings.has(name)) {
            settings.set(name, present.text(name));
        }
    }
    return settings;
}

void Workspace::choose_scene(const Scene& scene) {
    Settings settings = fresh_settings(scene);
    assign(settings, scene.demonstration);
    comparison_.reset();
    solo_.edited()->open(scene, settings, {});
    paused = false;
}

void Workspace::choose_preset(const Preset* preset) {
    LiveRun& live = *stage().edited();
    Settings settings = fresh_settings(live.scene());
    assign(settings, preset == nullptr ? live.scene().demonstration : preset->settings);
    edit(settings);
    stage().seek(comparison_ && paused ? stage().time() : 0ns);
    paused = paused && comparison_;
}

void Workspace::restore(const std::vector<Recipe>& recipes) {
    if (recipes.size() == 1) {
        solo_.restore(recipes[0]);
        comparison_.reset();
    } else {
        auto restored = std::make_unique<Comparison>(store_, *renderer_);
        restored->restore(recipes);
        restored->wait();
        comparison_ = std::move(restored);
    }
    paused = picture_stale = true;
}

bool Workspace::give_to_setting(const Scene& scene, const Path& path) {
    const LiveRun* live = stage().edited();
    const bool present = live != nullptr && &live->scene() == &scene;
    for (const Setting& row : *scene.table) {
        if (std::find(row.extensions.begin(), row.extensions.end(), extension_of(path)) == row.extensions.end()) {
            continue;
        }
        Settings settings = present ? live->settings() : fresh_settings(scene);
        give_file(settings, row.name, path);
        if (present) {
            edit(settings);
        } else {
            comparison_.reset();
            solo_.edited()->open(scene, settings, {});
        }
        return true;
    }
    return false;
}

void Workspace::open_picture(const Path& path) {
    if (comparison_) {
        compare_file(comparison_->edited_side, path);
    } else if (const std::string recipe = read_image(path).recipe; !recipe.empty()) {
        about(path.string(), [&] {
            std::vector<Recipe> recipes = parse_recipes(recipe, find_scene);
            for (Recipe& each : recipes) {
                locate_files(each, path);
            }
            restore(recipes);
        });
    } else if (!give_to_setting(solo_.edited()->scene(), path)) {
        compare_file(1, path);
        say(fmt::format("{} has no framelab settings in it, so it is shown as side B of Compare",
                        path.filename().string()));
    }
}

void Workspace::open_file(const Path& path) {
    needs_new_base = true;
    if (is_picture_name(path)) {
        open_picture(path);
        return;
    }
    std::vector<const Scene*> takers = all_scenes();
    if (const LiveRun* live = stage().edited()) {
        takers.insert(takers.begin(), &live->scene());
    }
    if (std::any_of(takers.begin(), takers.end(), [&](const Scene* scene) { return give_to_setting(*scene, path); })) {
        return;
    }
    // Assimp knows more endings than are worth listing.
    if (const LiveRun* live = stage().edited(); live != nullptr && live->settings().has("mesh")) {
        Settings settings = live->settings();
        give_file(settings, "mesh", path);
        edit(settings);
        return;
    }
    fail("{}: is not a picture, a frame log, a mesh or a recording, by its name", path.string());
}

void Workspace::compare_file(std::size_t side, const Path& path) {
    Image image = read_image(path);
    if (!comparison_) {
        toggle_compare();
    }
    comparison_->show_file(side, path, std::move(image));
    // So that a second file goes to the other side.
    comparison_->edited_side = 1 - side;
    picture_stale = needs_new_base = true;
}

void Workspace::toggle_compare() {
    if (comparison_) {
        comparison_.reset();
    } else {
        auto opened = std::make_unique<Comparison>(store_, *renderer_);
        opened->open(solo_.run().scene(), solo_.run().settings());
        opened->wait();
        comparison_ = std::move(opened);
        paused = false;
    }
    records.clear();
    picture_stale = needs_new_base = true;
}

void Workspace::toggle_pause() {
    paused = !paused;
    if (paused && comparison_) {
        comparison_->step_to_shared_frame();
    }
    picture_stale = needs_new_base = true;
}

void Workspace::step_once() {
    if (const std::optional<Duration> length = stage().planned_length()) {
        stage().step(std::max<Duration>(*length, 1ms));
    }
    paused = picture_stale = true;
}

void Workspace::play_from(Duration time) {
    stage().seek(std::max(time, 0ns));
    paused = paused && time <= 0ns;
}

void Workspace::reset_view() {
    if (comparison_) {
        comparison_->view.reset_view();
        picture_stale = true;
        return;
    }
    Settings settings = solo_.edited()->settings();
    for (const Setting& row : settings.table()) {
        if (row.place == Place::camera) {
            settings.reset(row.name);
        }
    }
    edit(settings);
}

void Workspace::save_screenshot() {
    needs_new_base = true;
    paint(area_);
    const Image image = stage().screenshot();
    const std::string subject = comparison_ ? "compare" : solo_.run().scene().name;
    Path path;
    for (int number = 1; path.empty() || exists(symlink_status(path)); ++number) {
        path = absolute(shots_folder_ / fmt::format("framelab-{}-{:04}.png", subject, number));
    }
    OutputFile file(path);
    file.write(encode_png(image));
    file.commit();
    thumbnails.push_front(
        {path, gl::Texture(thumbnail_size, gl::Format::rgba8, fitted_to_height(image, thumbnail_size).pixels.data())});
    if (thumbnails.size() > thumbnails_kept) {
        thumbnails.pop_back();
    }
    say("Saved " + path.string());
}

void Workspace::copy_command() {
    const std::string command = stage().command();
    SDL_SetClipboardText(command.c_str());
    say("Copied: " + command);
}

} // namespace framelab
