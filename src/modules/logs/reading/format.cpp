#include "modules/logs/reading/format.hpp"

namespace framelab::logs {

std::optional<TableLayout> recognise(const Header& header) {
    for (const auto format : {
             formats::afterburner,
             formats::unreal,
             formats::presentmon,
             formats::mangohud,
             formats::plain_table,
             formats::fraps,
         }) {
        if (std::optional<TableLayout> layout = format(header)) {
            return layout;
        }
    }
    return std::nullopt;
}

} // namespace framelab::logs
