#include "commands/batch.hpp"
#include "commands/commands.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <optional>

namespace framelab {
namespace {

Exit run_sheet(const Call& call) {
    Batch batch(call);
    OutputFile file(call.output("output", {".png"}));
    const Tiles& layout = batch.layout();
    Offscreen offscreen;
    Image sheet = layout.blank_sheet(offscreen.renderer);
    std::optional<Run> run; // The last tile's lives until the next is made, so that they share what they load.
    for (double done = 0; const Tile& tile : layout.tiles()) {
        batch.progress().report("Drawing tiles", done++ / static_cast<double>(layout.tiles().size()));
        run = batch.finished(tile);
        sheet.paste(offscreen.picture_of(*run), tile.place.x, tile.place.y);
    }
    save_png(sheet, file);
    batch.commit();
    call.print({{"scene", call.scene->name},
                {"width", sheet.size.width},
                {"height", sheet.size.height},
                {"tiles", layout.describe()}},
               fmt::format("{}: {} tiles, {}x{}\n", call.arguments.value("output"), layout.tiles().size(),
                           sheet.size.width, sheet.size.height));
    return Exit::success;
}

} // namespace

Command sheet_command() {
    return {.usage = {.name = "sheet",
                      .summary = "Renders one captioned tile for each value of a setting. A tile has exactly the "
                                 "pixels of the matching shot.",
                      .flags = {{.name = "output", .value = "FILE.png", .help = "The sheet to write", .required = true},
                                Tiles::vary_flag(true),
                                csv_flag()}},
            .runs_scene = true,
            .run = run_sheet};
}

} // namespace framelab
