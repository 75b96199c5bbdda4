#include "commands/batch.hpp"
#include "commands/commands.hpp"

#include <nlohmann/json.hpp>

namespace framelab {
namespace {

Exit run_sim(const Call& call) {
    Batch batch(call);
    const Run run = batch.finished(batch.layout().tiles().front());
    batch.commit();
    call.print(run.report());
    return Exit::success;
}

} // namespace

Command sim_command() {
    return {.usage = {.name = "sim", .summary = "Gives a run as numbers. It needs no OpenGL.", .flags = {csv_flag()}},
            .runs_scene = true,
            .run = run_sim};
}

} // namespace framelab
