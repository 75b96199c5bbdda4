#pragma once

#include "window/stage.hpp"

#include <optional>

namespace framelab {

/// One run, on the real clock or the simulated one.
class Solo final : public Stage {
public:
    Solo(AssetStore& store, Renderer& renderer) : live_(store), painter_(renderer) {}

    /// The picture keeps the recipe's size until the run moves on.
    void restore(const Recipe& recipe);

    [[nodiscard]] LiveRun* edited() override { return &live_; }
    void edit(const Settings& settings, bool /*paused*/) override { live_.edit(settings); }
    void seek(Duration time) override { live_.open(live_.scene(), live_.settings(), {.advance = {.time = time}}); }
    void hitch_now() override { run().hitch_now(); }
    bool poll() override { return live_.poll(); }
    [[nodiscard]] std::optional<Progress::Stage> loading() const override { return live_.loading(); }
    [[nodiscard]] Pacer::Options pacing() override;
    [[nodiscard]] Duration time() const override { return run().frame().time; }
    [[nodiscard]] std::optional<Duration> planned_length() const override;
    void step(std::optional<Duration> measured) override;
    const gl::Target& paint(Size area, bool paused) override;
    void handle(const Input& input) override;
    [[nodiscard]] Image screenshot() override;
    [[nodiscard]] std::string command() const override;

    [[nodiscard]] Run& run() const { return *live_.run(); }

private:
    LiveRun live_;
    Painter painter_;
    bool keeps_size_ = false;
};

} // namespace framelab
