// Parsing a command line's flags, and printing their help.
#pragma once

#include "engine/run/catalog.hpp"

#include <map>

namespace framelab {

using Words = std::vector<std::string>;

struct Flag {
    std::string name{};  ///< without its dashes; "output" is also -o
    std::string value{}; ///< what stands for its value in help; empty if it takes none
    std::string help{};
    bool required = false;
    std::string group = "Options";
};

struct Usage {
    std::string name{};     ///< "shot", "octree build"
    std::string operands{}; ///< as help shows them
    std::size_t fewest_operands = 0;
    std::size_t most_operands = 0;
    std::string summary{};
    std::vector<Flag> flags{};
    std::string flags_hint = "--help lists them"; ///< after the name of a flag that it lacks
};

struct Arguments {
    Words operands;
    std::map<std::string, Words> flags;

    [[nodiscard]] bool has(const std::string& name) const { return flags.contains(name); }
    /// The last value given; empty if there is none.
    [[nodiscard]] std::string value(const std::string& name) const { return has(name) ? flags.at(name).back() : ""; }
    [[nodiscard]] Words values(const std::string& name) const { return has(name) ? flags.at(name) : Words(); }
};

/// Refuses unknown flags and missing values. An on/off flag with no value is on.
[[nodiscard]] Arguments parse_arguments(const Catalog& catalog, const Usage& usage, const Words& given);
/// Sets each row that a flag names.
void apply_flags(Settings& settings, const Arguments& arguments);
[[nodiscard]] std::string help_text(const Usage& usage);
/// A setting's flag, with its range, unit and default in the help.
[[nodiscard]] Flag flag_of(const Setting& setting, std::string group);

} // namespace framelab
