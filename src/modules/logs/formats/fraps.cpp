// The "frametimes" file of FRAPS, which holds the time at which each frame came.

#include "modules/logs/reading/format.hpp"

namespace framelab::logs::formats {

std::optional<TableLayout> fraps(const Header& header) {
    const Column time = header.find({"Time"});
    if (!header.find({"Frame"}) || !time || time.unit == Unit::unstated) {
        return std::nullopt;
    }
    return TableLayout{.format = "FRAPS", .frame_time = time, .is_running_total = true, .is_vague = true};
}

} // namespace framelab::logs::formats
