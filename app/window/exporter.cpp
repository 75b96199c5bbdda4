#include "window/exporter.hpp"

#include "engine/core/text.hpp"
#include "engine/image/png.hpp"
#include "engine/platform/console.hpp"
#include "engine/platform/system.hpp"
#include "window/model/lecturing.hpp"
#include "window/model/sharing.hpp"

namespace framelab {

void Exporter::catch_up() {
    interrupted_ = true;
    workspace_.poll(1s);
}

std::string Exporter::subject() const {
    return workspace_.session().is_comparison() ? "compare" : workspace_.single_run().scene().name;
}

Image Exporter::screenshot() {
    stage_.paint(workspace_.playback(), stage_.area(), {});
    Image image = read_picture(*stage_.picture());
    image.saved_runs = screenshot_text(workspace_.session());
    return image;
}

void Exporter::add_stop(const Path& lecture, std::string_view title, std::string_view caption) {
    catch_up();
    if (!is_lecture(lecture)) {
        fail("{}: a lecture's name ends in .md", lecture.string());
    }
    if (const std::optional<std::string> words = words_of_stop(workspace_.playback(), lecture)) {
        framelab::add_stop(workspace_, lecture, title, caption, *words);
    } else {
        const Image image = screenshot();
        if (image.saved_runs.empty()) {
            fail("A comparison with a picture file cannot be a stop");
        }
        const Path picture = Gallery(lecture.parent_path()).save(image, subject());
        try {
            framelab::add_stop(workspace_, lecture, title, caption,
                               "--from " + shell_quoted(picture.filename().string()));
        } catch (const Error&) {
            std::filesystem::remove(picture);
            throw;
        }
        workspace_.messages.say("The stop needs " + host_.deliver(picture));
    }
    workspace_.messages.say(
        fmt::format("Added stop {} to {}", workspace_.state().lecture.value().place + 1, host_.deliver(lecture)));
}

void Exporter::save_screenshot() {
    catch_up();
    if (const Page* page = page_in_front(pages_)) {
        const auto [image, name] = page->screenshot();
        deliver(gallery_.save(image, name));
        return;
    }
    deliver(gallery_.save(screenshot(), subject()));
    workspace_.playback().note_screenshot();
}

void Exporter::compare_last_screenshots() {
    std::shared_ptr<const PictureFile> older = read_picture_file(app_catalog(), gallery_.thumbnails().at(1).path);
    const std::shared_ptr<const PictureFile> newer = read_picture_file(app_catalog(), gallery_.thumbnails().at(0).path);
    const Size size = newer->image.size;
    if (older->image.size != size) {
        older = scaled_to_fit(older, size);
        workspace_.messages.say(fmt::format("A is scaled to fit B's size of {}x{}", size.width, size.height));
    }
    SessionDesc desc = comparison_of(workspace_.scene(), workspace_.settings());
    desc.sides[0].picture = older;
    desc.sides[1].picture = newer;
    desc.may_lose_files = true;
    workspace_.open(desc);
}

void Exporter::film(std::string_view ending) {
    interrupted_ = true;
    // A page has no ffmpeg to run, and does not link the code that would start it.
    if constexpr (!is_in_browser) {
        filming_ = std::make_unique<Filming>(workspace_.playback(), stage_, gallery_.free_name(subject(), ending));
    }
}

void Exporter::poll() {
    // One that fails is over too.
    if (std::unique_ptr<Filming> filming = std::move(filming_); filming && filming->poll()) {
        workspace_.messages.say("Saved " + filming->path().string());
    } else {
        filming_ = std::move(filming);
    }
}

void Exporter::copy_moment() {
    catch_up();
    const Session& session = workspace_.session();
    host_.set_clipboard(is_in_browser ? host_.link_to(words_of_link(workspace_, true))
                                      : command_for_shell(shell_words(command_of_moment(session))));
    const bool has_lecture = is_in_browser && present_stop(workspace_) != nullptr;
    const std::string files =
        join(files_needed(session, has_lecture ? workspace_.state().lecture.value().content.get() : nullptr), " and ");
    const std::string copied = has_lecture     ? "Copied a link to this lecture, at this stop"
                               : is_in_browser ? "Copied a link to this moment"
                                               : "Copied the command for this moment";
    workspace_.messages.say(
        files.empty()   ? copied
        : is_in_browser ? fmt::format("{}. A link cannot hold {}, so the rest will open without it", copied, files)
                        : fmt::format("{}. It needs {}, which another computer will not have", copied, files));
}

} // namespace framelab
