// The browser's host. A link's fragment is a command line, and the browser calls for each turn of the loop.

#include "core/text.hpp"
#include "web/page_host.hpp"
#include "window/frame_loop.hpp"
#include "window/model/sharing.hpp"
#include "window_command.hpp"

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

    void turn() {
        if (host_.page()["refreshRate"].isNull()) {
            return;
        }
        if (host_.page()["lost"].isTrue()) {
            // All that was on the GPU is gone, so the window is made again on the moment that it had come to.
            if (loop_ && loop_->workspace().is_open()) {
                host_.page().set("words", words_of_moment(loop_->workspace().session()));
            }
            loop_.reset();
            return;
        }
        try {
            if (const auto words = host_.page().call<emscripten::val>("takeWords"); !words.isNull()) {
                open(words.as<std::string>());
            }
            if (loop_ && !loop_->turn()) {
                if (reports_) {
                    print_text(to_text(loop_->report()) + '\n');
                }
                loop_->workspace().stay_open();
                loop_->chrome().closed = false;
            }
            follow_in_address();
        } catch (const std::exception& error) {
            complain(error.what());
        }
    }

private:
    /// So that reloading the page, or going back to it, gives what was there.
    void follow_in_address() {
        // Safari allows a hundred changes of address in thirty seconds.
        constexpr Duration interval = 350ms;
        if (!loop_ || !loop_->workspace().is_open() || reports_ || host_.clock().now() < followed_at_ + interval) {
            return;
        }
        followed_at_ = host_.clock().now();
        const Workspace& workspace = loop_->workspace();
        std::string words;
        try {
            words = words_of_address(workspace.playback());
        } catch (const Error&) {
            return; // This moment is too large for an address, and the last one will do.
        }
        words += workspace.presenting ? " --presenter on" : "";
        words += host_.ui_scale != 1 ? fmt::format(" --ui-scale {}", host_.ui_scale) : "";
        const Run& run = workspace.single_run();
        const std::string lesson = run.scene().code ? run.settings().text(run.scene().code->lesson) : "";
        host_.page().call<void>("follow", words,
                                fmt::format("{} {} {}", run.scene().name, lesson, workspace.session().sides().size()));
    }

    void open(const std::string& words) {
        static_cast<void>(
            run_command(window_command([](const Call& call) { return only().show(call); }), shell_words(words)));
        if (!loop_) {
            open("");
        }
    }

    Exit show(const Call& call) {
        WindowRequest request = request_of(call, nullptr);
        reports_ = call.arguments.has("json");
        request.state_file = host_.page()["stateFile"].as<std::string>();
        request.shows_typed_code = host_.page().call<bool>("wroteAddress");
        request.complaint = complaint_.empty() ? request.complaint : complaint_;
        host_.ui_scale = call.options.as<ShowOptions>().ui_scale.value_or(1);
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
    bool reports_ = false;
    Duration followed_at_{};
};

} // namespace
} // namespace framelab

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
    emscripten_set_main_loop([] { framelab::Site::only().turn(); }, 0, false);
}
