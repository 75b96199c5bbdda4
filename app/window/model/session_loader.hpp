#pragma once

#include "window/model/loading.hpp"

#include <future>

namespace framelab {

/// Loads one thing at a time on a worker, while the window goes on with what it has.
class SessionLoader {
public:
    using Job = std::function<LoadedState(const Loader&)>;

    SessionLoader() = default;
    SessionLoader(const SessionLoader&) = delete;
    SessionLoader& operator=(const SessionLoader&) = delete;
    ~SessionLoader() { start(nullptr); }

    /// Starts a job, in place of any that is under way. With no job, it only cancels that.
    void start(Job job);
    /// How far the job has come; none while there is nothing to wait for.
    [[nodiscard]] std::optional<Progress::Stage> progress() const;
    /// The job's result, if that is ready within `patience`. Throws what the job threw.
    [[nodiscard]] std::optional<LoadedState> take(Duration patience = {});

private:
    AssetStore store_;
    Job waiting_;             ///< for the worker to give up the job before it
    bool is_running_ = false; ///< a job whose result is wanted
    std::unique_ptr<Progress> progress_;
    std::future<LoadedState> worker_;
};

} // namespace framelab
