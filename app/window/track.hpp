#pragma once

#include "run/journal.hpp"
#include "run/saved_run.hpp"
#include "script/code.hpp"

#include <future>

namespace framelab {

/// A run that the panel edits, with its past. What applies live does so at once. Anything else makes a new run on a
/// worker, and the old one goes on until that is ready, or for good if it fails.
class Track {
public:
    /// Where a new run starts: at frame 0, further on, or in a stored state.
    struct Start {
        Finish advance{.frames = 0};
        std::string state{};

        /// On the picture that a saved run describes.
        [[nodiscard]] static Start of(const SavedRun& saved);
    };

    explicit Track(AssetStore& store) : store_(&store) {}
    /// The copy has the same past, and loads nothing.
    Track(const Track& other);
    Track& operator=(const Track&) = delete;
    ~Track();

    void open(const Scene& scene, const Settings& settings, Start start);
    void edit(const Settings& settings);
    /// The same for code that is being typed: a fault in it is not thrown, but kept until the next run is opened.
    void type(const Settings& settings);
    [[nodiscard]] const std::optional<CodeError>& code_error() const { return code_error_; }
    /// Takes over a new run if one is ready, and says so. Throws what making it threw.
    bool poll();
    /// Waits for the run that is being made.
    void wait();

    [[nodiscard]] bool has_run() const { return journal_.has_value(); }
    [[nodiscard]] Journal& journal() { return journal_.value(); }
    [[nodiscard]] const Journal& journal() const { return journal_.value(); }
    [[nodiscard]] const Run& run() const { return journal().run(); }
    // These two are what was asked for last, which the run may not have yet.
    [[nodiscard]] const Scene& scene() const { return wanted_ ? *wanted_->scene : run().scene(); }
    [[nodiscard]] const Settings& settings() const { return wanted_ ? wanted_->settings : run().settings(); }
    [[nodiscard]] std::optional<Progress::Stage> loading() const;

private:
    struct Wanted {
        const Scene* scene;
        Settings settings;
        bool is_typed = false;
    };

    void launch();

    AssetStore* store_;
    std::optional<Journal> journal_;
    std::optional<Wanted> wanted_;
    std::optional<Start> queued_;
    std::optional<CodeError> code_error_;
    std::unique_ptr<Progress> progress_;
    std::future<Journal> worker_;
};

} // namespace framelab
