// The thresholds that a verdict of `game` rests on. Pixels are those of a shot, which has at most 480x270.
#pragma once

#include "engine/core/time.hpp"

namespace framelab::game {

// What counts as a difference.

/// Levels of 255. A microsecond can change the rounding of a colour, or the coverage of an edge.
constexpr int colour_tolerance = 16;
/// Pixels. Fewer may be one corner that is rounded the other way.
constexpr int fewest_pixels = 4;
/// A shorter difference may be an event that lands a frame late. It must also be in `fewest_shots` shots in a row.
constexpr Duration lasting = 150ms;
constexpr int fewest_shots = 3;
/// Three changes within this time are motion. A readout changes up to four times a second.
constexpr Duration span_of_motion = 400ms;

/// What a picture may get away with. With any slip, its colours need only lie between those of these frames.
struct Leeway {
    int frames; ///< either way, of the slower run
    int slip;   ///< pixels by which a shape may be off
};
/// For a picture that must be the other run's of that moment.
constexpr Leeway identical{0, 0};
/// For one that may also be the next either way, since a game may draw before it updates.
constexpr Leeway adjacent{1, 0};
/// For one that may lie between those, since a cap that cannot be skipped moves the frames a little.
constexpr Leeway between{1, 1};
/// An event may land a frame late, and so may what the event sets off.
constexpr Leeway tight{2, 1};
/// A smoothed delta time makes things a few frames late.
constexpr Leeway smoothed{4, 6};
/// A key that acts a tick late, or Euler's error, leaves a thing off for good.
constexpr Leeway loose{2, 12};
/// Pixels. Squares this wide may each slip by themselves, as the layers of a scrolling background do.
constexpr int slipping_square = 16;
/// Pixels around a slip within which the thing that slipped is seen to move.
constexpr int reach_of_a_slip = 3 * loose.slip;
/// Share of the differing pixels that no slip explains, since it uncovers what was behind.
constexpr double uncovered_by_a_slip = 0.25;

// The experiments.

/// Frames of two runs that start closer together than this show the same moment.
constexpr Duration same_moment = 1ms;
/// Some games fail on a frame of no time, so an empty one has a little.
constexpr Duration empty_frame = 1us;
/// For a game that divides by its delta time after rounding it to milliseconds.
constexpr Duration longer_empty_frame = 1ms;
/// A game that lets this much time pass in a frame, by spinning until its cap is reached, has had no empty one.
constexpr Duration longest_empty_frame = 2ms;
/// How often the clock is stopped, and for how many frames. They hold two changes of a pose that lasts eight.
constexpr int stops = 4;
constexpr int frames_in_a_stop = 24;
/// Only a stop's last frames are looked at. Godot smooths its delta time, and so moves on for six.
constexpr int watched_frames = 17;
/// After so many, any smoothing has died away, and a step in each frame has not.
constexpr int frames_in_a_long_stop = 300;
/// Motion changes a picture up to four times as much over four frames as over one, and flicker no more at all.
constexpr double least_growth_of_motion = 1.6;
/// Pixels. In squares this wide, a thing that jumps by more than its own size still moves smoothly.
constexpr int coarse_square = 16;

// FPS counters, which differ by design.

/// Share of the picture's area.
constexpr double largest_readout = 0.02;
/// Pixels. Differences that are closer than this belong to one word.
constexpr int gap_between_letters = 4;
/// How long a counter gets to forget the empty frames. Most count over a second, and show the result for another.
constexpr Duration recovery = 2400ms;
/// The recovery's frames last whole milliseconds, so that a counter shows one number whenever it is written.
constexpr Hertz recovery_rate{25};

// Speeds and rates.

/// Factor by which a part of the picture must be faster or slower. A timer that loses its remainder stays under it.
constexpr double least_speed_of_a_part = 1.2;
/// A speed must leave at most this share of the difference in colours that there is at a speed of 1.
constexpr double largest_misfit = 0.5;
/// Frames that the slowest run must have, since the first and the last two are not compared.
constexpr int fewest_frames = 10;
/// Two rates that are closer than this factor count as one.
constexpr double same_rate = 1.1;
/// A run that reaches less than this share of its rate caps itself.
constexpr double uncapped_share = 0.97;

} // namespace framelab::game
