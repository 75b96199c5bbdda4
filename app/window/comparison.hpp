#pragma once

#include "image/difference.hpp"
#include "window/compare_view.hpp"
#include "window/stage.hpp"

#include <array>
#include <optional>

namespace framelab {

/// Two sides, each a run on a virtual clock or a file, over the same time.
class Comparison final : public Stage {
public:
    Comparison(AssetStore& store, Renderer& renderer);

    /// A pair worth looking at, from the settings of one run.
    void open(const Scene& scene, const Settings& settings);
    void restore(const std::vector<Recipe>& recipes);
    /// Makes a side show a picture. Refuses one whose size is not that of a file on the other side.
    void show_file(std::size_t side, const Path& path, Image image);
    void show_run(std::size_t side);

    [[nodiscard]] LiveRun* edited() override {
        return sides_[edited_side].file.empty() ? &sides_[edited_side].live : nullptr;
    }
    void edit(const Settings& settings, bool paused) override;
    void seek(Duration time) override;
    void hitch_now() override;
    bool poll() override;
    [[nodiscard]] std::optional<Progress::Stage> loading() const override;
    [[nodiscard]] Pacer::Options pacing() override;
    [[nodiscard]] Duration time() const override { return time_; }
    [[nodiscard]] std::optional<Duration> planned_length() const override;
    void step(std::optional<Duration> measured) override;
    const gl::Target& paint(Size area, bool paused) override;
    void handle(const Input& input) override { view.handle(input); }
    [[nodiscard]] Image screenshot() override;
    [[nodiscard]] std::string command() const override;

    /// The names of the settings in which two runs differ.
    [[nodiscard]] std::vector<std::string> differences() const;
    /// Goes on to a moment at which both runs begin a frame, if one is near, so that a pause compares like with like.
    void step_to_shared_frame();
    /// Waits until both runs are there.
    void wait();

    CompareView view;
    std::size_t edited_side = 1;

private:
    struct Side {
        Side(AssetStore& store, Renderer& renderer) : live(store), painter(renderer) {}

        LiveRun live;
        Painter painter;
        Path file;
        std::optional<gl::Target> file_picture;
        std::optional<Image> pixels;
        std::optional<std::pair<std::int64_t, Settings>> painted; ///< the frame and the settings that `painter` shows

        [[nodiscard]] Run* run() const { return file.empty() ? live.run() : nullptr; }
        [[nodiscard]] const gl::Target& picture() const {
            return file.empty() ? painter.picture() : file_picture.value();
        }
        [[nodiscard]] const Image& image();
    };

    void update_picture(Side& side, Size size);
    [[nodiscard]] std::string caption_of(std::size_t side) const;
    [[nodiscard]] std::string footer(bool paused);

    Renderer* renderer_;
    std::array<Side, 2> sides_;
    Duration time_{};
    std::optional<Size> kept_size_;
    std::optional<Difference> measured_;
};

} // namespace framelab
