#pragma once

#include "scenes/run.hpp"

#include <future>
#include <memory>
#include <optional>

namespace framelab {

/// A run that the panel edits. What applies live does so at once. Anything else makes a new run on a worker, and
/// the old one goes on until that is ready, or for good if it fails.
class LiveRun {
public:
    /// Where a new run starts: at frame 0, further on, or in a stored state.
    struct Start {
        Finish advance{.frames = 0};
        std::string state{};
    };

    explicit LiveRun(AssetStore& store) : store_(&store) {}
    LiveRun(const LiveRun&) = delete;
    LiveRun& operator=(const LiveRun&) = delete;
    ~LiveRun();

    void open(const Scene& scene, const Settings& settings, Start start);
    void edit(const Settings& settings);
    /// Takes over a new run if one is ready, and says so. Throws what making it threw.
    bool poll();
    /// Waits for the run that is being made.
    void wait();

    /// None before the first is ready.
    [[nodiscard]] Run* run() const { return run_.get(); }
    // These two are what was asked for last, which the run may not have yet.
    [[nodiscard]] const Scene& scene() const { return *scene_; }
    [[nodiscard]] const Settings& settings() const { return settings_.value(); }
    [[nodiscard]] std::optional<Progress::Stage> loading() const;

private:
    void launch();

    AssetStore* store_;
    const Scene* scene_ = nullptr;
    std::optional<Settings> settings_;
    std::unique_ptr<Run> run_;
    std::optional<Start> queued_;
    std::unique_ptr<Progress> progress_;
    std::future<std::unique_ptr<Run>> worker_;
};

} // namespace framelab
