#include "offscreen.hpp"

#include <nlohmann/json.hpp>

#include <memory>

namespace framelab {
namespace {

Exit run_sim(const Call& call) {
    const std::unique_ptr<CsvWriter> csv = open_csv(call);
    RunStarter starter;
    const Run run = run_to_end(call, starter, csv.get());
    if (csv) {
        csv->commit();
    }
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
