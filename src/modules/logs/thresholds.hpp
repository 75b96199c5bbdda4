// Every threshold of a diagnosis. docs/logs.md states the rules that use them.
#pragma once

#include "engine/core/time.hpp"

namespace framelab::logs {

/// Phases are made of blocks at least this long. A block also has four frames, so that its rate means something.
constexpr Duration block_length = 250ms;
constexpr std::size_t block_frames = 4;
/// About a second, in blocks. Anything shorter is felt as an event, and not as another rate.
constexpr std::size_t least_phase_blocks = 4;
/// The change of rate that is worth a phase when it lasts only that long. A longer one may be smaller.
constexpr double least_phase_ratio = 1.3;
/// From 60 fps, this is a fall to 43.
constexpr double slump_ratio = 1.4;

/// Over twice the usual gap, so that one missed refresh is no stutter.
constexpr double stutter_ratio = 2.5;
/// A refresh at 60 Hz. A shorter gap is what most screens show anyway.
constexpr Duration least_stutter = 16'700us;
/// Where frames alternate, a stutter must stand out from the longer ones by this ratio.
constexpr double over_alternation = 1.5;
/// Where this share of a phase's frames is dropped, its mean gap is the usual one.
constexpr double outrunning_share = 0.1;
/// Long gaps that begin within this time of the first are felt as one stop. One gap of this length is a stop at any
/// rate, so that a hang cannot pass as a slow phase.
constexpr Duration stutter_span = 250ms;
/// How many frames a queue can put between a cause and its gap.
constexpr std::uint32_t queue_depth = 4;
/// The share of a gap's excess that a column must hold to explain it.
constexpr double explaining_share = 0.5;

/// The fewest gaps in which a pattern can be told from chance.
constexpr std::size_t least_pattern_gaps = 10;
/// A rate that is this many refreshes from a whole number repeats a frame several times a second. Less is an odd miss.
constexpr double least_beat = 0.06;
/// Two gaps in a row look unequal when they differ by this share of the usual one, and by this time.
constexpr double uneven_share = 0.2;
constexpr Duration least_uneven = 4ms;
/// Frames must alternate for this long in all, or for half of a short phase.
constexpr Duration least_alternation = 1s;
/// The share of a phase's gaps that must be unequal with no pattern. One odd frame in six gives less.
constexpr double jitter_share = 0.35;
/// Fewer dropped frames than one in a hundred come with any capture.
constexpr double least_dropped_share = 0.01;

/// How close the model must come to a log's rate and its latency, as shares of them.
constexpr double rate_tolerance = 0.05;
constexpr double latency_tolerance = 0.15;
/// A row is better if it keeps this share of the rate, and cuts the animation error by a third and by this time.
constexpr double least_rate_kept = 0.9;
constexpr Duration least_error_gain = 250us;
/// No lower cap is playable.
constexpr Hertz lowest_cap{20};

} // namespace framelab::logs
