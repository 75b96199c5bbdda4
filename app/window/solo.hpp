#pragma once

#include "window/player.hpp"

namespace framelab {

/// One run, on the real clock or the simulated one.
class Solo final : public Player {
public:
    Solo(const Track& track, Renderer& renderer) : renderer_(&renderer), track_(track), painter_(renderer) {}

    /// The picture keeps the saved run's size until the run moves on.
    void restore(const SavedRun& saved);
    [[nodiscard]] Track& track() { return track_; }
    [[nodiscard]] const Run& run() const { return track_.run(); }

    [[nodiscard]] std::unique_ptr<Player> copy() const override { return std::make_unique<Solo>(track_, *renderer_); }
    [[nodiscard]] Track* edited() override { return &track_; }
    [[nodiscard]] std::vector<Journal*> journals() override { return {&track_.journal()}; }
    void edit(const Settings& settings, bool /*paused*/) override { track_.edit(settings); }
    void hitch_now() override { track_.journal().hitch_now(); }
    bool poll() override { return track_.poll(); }
    [[nodiscard]] std::optional<Progress::Stage> loading() const override { return track_.loading(); }
    [[nodiscard]] Pacer::Options pacing() override;
    [[nodiscard]] Duration time() const override { return run().now(); }
    [[nodiscard]] std::optional<Duration> planned_length() const override;
    void step(Duration length) override;
    void seek(Duration time) override { track_.journal().seek(track_.journal().frame_at(time)); }
    void step_frame() override;
    void seek_exactly(Duration time) override {
        seek(time);
        track_.journal().wait_until(time);
    }
    void run_again(Duration time) override {
        track_.open(track_.scene(), track_.settings(), {.advance = {.time = time}});
    }
    void paint(Size area, Occasion occasion) override;
    [[nodiscard]] const gl::Target* picture() const override { return painter_.picture(); }
    [[nodiscard]] bool is_preview() const override { return painter_.is_preview(); }
    [[nodiscard]] View& view() override { return painter_.view_of(run().scene()); }
    void handle(const Input& input) override;
    [[nodiscard]] std::string saved() const override { return print_saved_runs({saved_at_present(run())}); }
    [[nodiscard]] std::string command() const override;

private:
    Renderer* renderer_;
    Track track_;
    Painter painter_;
    bool keeps_size_ = false;
};

} // namespace framelab
