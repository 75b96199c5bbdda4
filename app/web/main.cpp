// The browser's host. A link's fragment is a command line, and the browser calls for each turn of the loop.

#include "engine/core/text.hpp"
#include "web/page_host.hpp"
#include "window/frame_loop.hpp"
#include "window/model/sharing.hpp"
#include "window/window_command.hpp"

#include <emscripten/emscripten.h>
#include <emscripten/html5.h>
#include <nlohmann/json.hpp>

namespace framelab {
namespace {

class Site {
public:
    static Site& only() {
        static Site site;
        return site;
    }

    void tick() {
        if (host_.page()["refreshRate"].isNull()) {
            return;
        }
        if (host_.page()["lost"].isTrue()) {
            // All that was on the GPU is gone, so the window is made again from its state.
            if (loop_) {
                store();
                host_.page().call<void>("readEntry");
            }
            loop_.reset();
            return;
        }
        try {
            if (const auto entry = host_.page().call<emscripten::val>("takeEntry"); !entry.isNull()) {
                resumed_ = entry["state"].as<std::string>();
                followed_.reset();
                open(resumed_.empty() ? entry["words"].as<std::string>() : "");
            }
            if (loop_ && !loop_->tick()) {
                if (reports_) {
                    print_text(to_text(loop_->report()) + '\n');
                }
                loop_->workspace().stay_open();
                loop_->chrome().closed = false;
            }
            follow_in_address();
            if (!host_.page().call<bool>("saveState") && loop_) {
                loop_->workspace().messages.say("This browser's storage is full, so your work is not kept", true);
            }
        } catch (const std::exception& error) {
            complain(error.what());
        }
    }

    /// For a page, or an entry of its history, that is about to be left.
    void store() {
        if (is_followed()) {
            loop_->workspace().store();
            keep_in_entry(loop_->workspace().state());
        }
    }

private:
    /// The scene, lesson or stop that an entry of the browser's history stands for.
    struct Followed {
        std::string place;
        WindowState state; ///< as it last was in that place
    };

    [[nodiscard]] bool is_followed() { return loop_ && loop_->workspace().is_open() && !reports_; }

    void keep_in_entry(const WindowState& state) {
        const Workspace& workspace = loop_.value().workspace();
        loop_->workspace().messages.attempt(
            [&] { host_.page().call<void>("keepState", workspace.stored_form(state)); });
    }

    /// Another place is a new entry for Back. The address is a link to what is shown.
    void follow_in_address() {
        if (!is_followed() || loop_.value().workspace().loading()) {
            return;
        }
        const Workspace& workspace = loop_.value().workspace();
        const Run& run = workspace.single_run();
        const std::string place =
            fmt::format("{} {} {} {}", run.scene().name, run.scene().lesson_in(run.settings()),
                        workspace.state().playbacks.size(), workspace.arrangement().stop.value_or(-1));
        if (followed_ && followed_->place != place) {
            keep_in_entry(followed_->state);
            host_.page().call<void>("addEntry");
        }
        followed_ = {place, workspace.state()};

        // Safari allows a hundred changes of address in thirty seconds.
        constexpr Duration interval = 350ms;
        if (host_.clock().now() < followed_at_ + interval) {
            return;
        }
        followed_at_ = host_.clock().now();
        std::vector<std::string> files = files_to_resume(workspace.state());
        for (std::string& file : files) {
            file = absolute(Path(file)).lexically_normal().string();
        }
        if (const auto refused = host_.page().call<std::string>("keepFiles", emscripten::val::array(files));
            !refused.empty()) {
            loop_->workspace().messages.say(fmt::format("There is no room to keep {} for a reload", refused));
        }
        try {
            std::string words = words_of_link(workspace, workspace.playback().is_paused());
            words += workspace.state().presenting ? " --presenter on" : "";
            words += host_.ui_scale != 1 ? fmt::format(" --ui-scale {}", host_.ui_scale) : "";
            host_.page().call<void>("follow", words, host_.ui_scale);
        } catch (const Error&) {
            // This moment is too large for an address, and the last one will do.
        }
    }

    void open(const std::string& words) {
        static_cast<void>(run_command(app_catalog(), window_command([](const Call& call) { return only().show(call); }),
                                      shell_words(words), nullptr));
        if (!loop_) {
            open("");
        }
    }

    Exit show(const Call& call) {
        WindowRequest request = request_of(call, nullptr);
        reports_ = call.arguments.has("json");
        request.state_file = host_.page()["stateFile"].as<std::string>();
        request.resumed = std::exchange(resumed_, {});
        request.complaint = complaint_.empty() ? request.complaint : complaint_;
        host_.ui_scale = call.options.as<ShowOptions>().ui_scale.value_or(
            request.resumed.empty() ? 1 : host_.page().call<float>("scaleOfEntry"));
        loop_.emplace(host_, request, host_.clock().now());
        return Exit::success;
    }

    /// Shows the default scene with the cause over it; if even that fails, the cause alone.
    void complain(const std::string& cause) {
        print_message(cause);
        loop_.reset();
        complaint_ = cause;
        try {
            open("");
        } catch (const std::exception&) {
            host_.page().call<void>("say", cause);
        }
        complaint_.clear();
    }

    PageHost host_;
    std::optional<FrameLoop> loop_;
    std::string complaint_;
    std::string resumed_;
    std::optional<Followed> followed_;
    bool reports_ = false;
    Duration followed_at_{};
};

} // namespace
} // namespace framelab

extern "C" EMSCRIPTEN_KEEPALIVE void store_window() {
    framelab::Site::only().store();
}

int main() {
    EmscriptenWebGLContextAttributes attributes;
    emscripten_webgl_init_context_attributes(&attributes);
    attributes.majorVersion = 2;
    attributes.alpha = attributes.antialias = attributes.depth = false;
    const EMSCRIPTEN_WEBGL_CONTEXT_HANDLE context = emscripten_webgl_create_context("canvas", &attributes);
    const emscripten::val page = emscripten::val::global("page");
    if (context == 0) {
        page.call<void>("say", std::string("framelab needs WebGL 2, which this browser lacks or has turned off."));
        return 0;
    }
    emscripten_webgl_make_context_current(context);
    emscripten_webgl_enable_extension(context, "WEBGL_debug_renderer_info");
    emscripten_set_main_loop([] { framelab::Site::only().tick(); }, 0, false);
}
