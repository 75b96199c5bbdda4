#pragma once

#include "window/model/opening.hpp"

#include <future>

namespace framelab {

/// Carries out one Opening at a time on a worker, while the window goes on with what it has.
class Opener {
public:
    Opener() = default;
    Opener(const Opener&) = delete;
    Opener& operator=(const Opener&) = delete;
    ~Opener() { cancel(); }

    /// In place of any that is under way.
    void start(Opening opening);
    void cancel();

    /// What is being opened, if anything is. Its settings may still be changed in ways that apply live.
    [[nodiscard]] std::optional<Opening>& pending() { return pending_; }
    [[nodiscard]] const std::optional<Opening>& pending() const { return pending_; }
    [[nodiscard]] std::optional<Progress::Stage> progress() const;

    /// The pending opening and its session, if that is ready within `patience`. Throws what opening it threw.
    [[nodiscard]] std::optional<std::pair<Opening, Opened>> take(Duration patience = {});
    /// Opens on this thread.
    [[nodiscard]] Opened open_now(const Opening& opening);

private:
    void launch();

    AssetStore store_;
    std::optional<Opening> pending_;
    std::optional<Opening> launched_; ///< as the worker was given it; none if the worker's result is not wanted
    std::unique_ptr<Progress> progress_;
    std::future<Opened> worker_;
};

} // namespace framelab
