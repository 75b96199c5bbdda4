#pragma once

#include "image/difference.hpp"
#include "window/compare_view.hpp"
#include "window/player.hpp"

#include <array>

namespace framelab {

/// Two sides, each a run on a virtual clock or a file, over the same time.
class Comparison final : public Player {
public:
    Comparison(const Track& a, const Track& b, Renderer& renderer);

    /// Side A has these settings, and side B differs in a way that the scene suggests.
    void open(const Scene& scene, const Settings& settings);
    void open(const Scene& scene, const Settings& side_a, const Settings& side_b);
    void restore(const std::vector<SavedRun>& saved_runs);
    /// Waits until both runs are there.
    void wait();
    /// Makes a side show a picture. Refuses one whose size is not that of a file on the other side.
    void show_file(std::size_t side, const Path& path, Image image);
    void show_run(std::size_t side);
    /// Goes on to a moment at which both runs begin a frame, if one is near, so that a pause compares like with like.
    void step_to_shared_frame();
    /// The settings that differ, between runs or screenshots.
    [[nodiscard]] std::vector<const Setting*> differences() const;

    [[nodiscard]] CompareView& panes() { return panes_; }
    [[nodiscard]] std::size_t edited_side() const { return edited_side_; }
    void edit_side(std::size_t side) { edited_side_ = side; }

    [[nodiscard]] std::unique_ptr<Player> copy() const override;
    [[nodiscard]] Track* edited() override {
        return sides_[edited_side_].is_run() ? &sides_[edited_side_].track : nullptr;
    }
    [[nodiscard]] std::vector<Journal*> journals() override;
    void edit(const Settings& settings, bool paused) override;
    void hitch_now() override;
    bool poll() override;
    [[nodiscard]] std::optional<Progress::Stage> loading() const override;
    [[nodiscard]] Pacer::Options pacing() override;
    [[nodiscard]] Duration time() const override { return time_; }
    [[nodiscard]] std::optional<Duration> planned_length() const override;
    void step(Duration length) override;
    void seek(Duration time) override;
    void step_frame() override;
    void seek_exactly(Duration time) override;
    void run_again(Duration time) override;
    void paint(Size area, Occasion occasion) override;
    [[nodiscard]] const gl::Target* picture() const override { return panes_.painted(); }
    [[nodiscard]] bool is_preview() const override { return sides_[0].is_preview() || sides_[1].is_preview(); }
    [[nodiscard]] View& view() override {
        return sides_[edited_side_].painter.view_of(sides_[edited_side_].track.run().scene());
    }
    void handle(const Input& input) override { panes_.handle(input); }
    [[nodiscard]] std::string saved() const override;
    [[nodiscard]] std::string command() const override;

private:
    struct Side {
        Side(const Track& original, Renderer& renderer) : track(original), painter(renderer) {}

        Track track;
        Painter painter;
        Path file;
        std::optional<gl::Target> file_picture;
        std::optional<Settings> file_settings; ///< of a screenshot
        std::optional<Image> pixels;
        std::optional<std::tuple<Duration, bool, Settings>> painted; ///< the time, whether in motion, and the settings

        [[nodiscard]] bool is_run() const { return file.empty(); }
        [[nodiscard]] bool is_preview() const { return is_run() && painter.is_preview(); }
        /// None for a picture that is no screenshot.
        [[nodiscard]] const Settings* settings() const {
            return is_run() ? &track.settings() : file_settings ? &*file_settings : nullptr;
        }
        [[nodiscard]] const gl::Target& picture() const { return is_run() ? *painter.picture() : file_picture.value(); }
        [[nodiscard]] const Image& image();
    };

    void update_picture(Side& side, Size size, Occasion occasion);
    [[nodiscard]] std::string caption_of(std::size_t side) const;
    [[nodiscard]] std::string footer(bool still);

    Renderer* renderer_;
    std::array<Side, 2> sides_;
    CompareView panes_;
    std::size_t edited_side_ = 1;
    Assignments suggestion_; ///< what side B was given unasked, until the user has a contrast of their own
    Duration time_{};
    std::optional<Size> kept_size_;
    std::optional<Difference> measured_;
};

} // namespace framelab
