#include "modules/timecode/ltc.hpp"

#include "engine/core/error.hpp"

#include <ltc.h>
#include <sndfile.h>

#include <algorithm>
#include <array>
#include <memory>
#include <numbers>
#include <optional>
#include <tuple>

namespace framelab::timecode {
namespace {

/// Noise and crosstalk decode as a frame here and there, but not as this many in a row.
constexpr FrameNumber shortest_stretch = 5;
constexpr std::size_t block_samples = 1024;

/// Consecutive labels, found before the rate is known.
struct RawStretch {
    Label first{};
    Label last{};
    FrameNumber count = 0;
    std::int64_t first_start = 0; ///< in samples
    std::int64_t last_start = 0;
    bool drop_frame = false;
    int labels_per_second = 0; ///< known once a second has rolled over
    // For a least-squares line of start against index: the sum of starts, and of starts times their index.
    double starts = 0;
    double weighted_starts = 0;

    /// Sxx and Sxy of that line, whose ratio is the samples in a frame.
    [[nodiscard]] std::pair<double, double> spreads() const {
        const auto n = static_cast<double>(count);
        return {n * (n * n - 1) / 12, weighted_starts - starts * (n - 1) / 2};
    }
};

int second_of_day(const Label& label) {
    return (label.hours * 60 + label.minutes) * 60 + label.seconds;
}

/// Passes 200 Hz to 5 kHz, where timecode lies, and little of the hum below or the hiss above: two Butterworth poles at
/// each end.
class BandPass {
public:
    explicit BandPass(int sample_rate)
        : low_end_(200.0 / sample_rate), high_end_(std::min(5000.0 / sample_rate, 0.45)) {}

    float operator()(float sample) { return static_cast<float>(high_end_.split(low_end_.split(sample).above).below); }

private:
    /// A state-variable filter.
    class Poles {
    public:
        struct Parts {
            double below;
            double above;
        };

        explicit Poles(double cycles_per_sample) : gain_(std::tan(std::numbers::pi * cycles_per_sample)) {}

        Parts split(double sample) {
            const double above =
                (sample - (std::numbers::sqrt2 + gain_) * band_ - low_) / (1 + gain_ * (std::numbers::sqrt2 + gain_));
            const double band = gain_ * above + band_;
            const double below = gain_ * band + low_;
            band_ = gain_ * above + band;
            low_ = gain_ * band + below;
            return {below, above};
        }

    private:
        double gain_;
        double band_ = 0;
        double low_ = 0;
    };

    Poles low_end_;
    Poles high_end_;
};

/// Decodes one channel.
class ChannelDecoder {
public:
    explicit ChannelDecoder(int sample_rate)
        : sample_rate_(sample_rate), decoder_(ltc_decoder_create(std::max(sample_rate / 25, 1), 32), ltc_decoder_free) {
    }

    /// libltc works on 8 bits, so each block is first centred and brought to full scale.
    void feed(std::span<const float> samples, std::int64_t position) {
        const auto [least, most] = std::minmax_element(samples.begin(), samples.end());
        const float centre = (*least + *most) / 2;
        const float gain = 100 / std::max((*most - *least) / 2, 1e-9F);
        std::array<ltcsnd_sample_t, block_samples> bytes{};
        std::transform(samples.begin(), samples.end(), bytes.begin(), [&](float sample) {
            return static_cast<ltcsnd_sample_t>(std::clamp(128.5F + (sample - centre) * gain, 0.0F, 255.0F));
        });
        ltc_decoder_write(decoder_.get(), bytes.data(), samples.size(), position);
        for (LTCFrameExt frame{}; ltc_decoder_read(decoder_.get(), &frame) != 0;) {
            SMPTETimecode time{};
            ltc_frame_to_time(&time, &frame.ltc, 0);
            if (time.hours >= 24 || time.mins >= 60 || time.secs >= 60 || time.frame >= 30) {
                continue;
            }
            if (frame.reverse != 0) {
                ++reversed_frames;
            } else {
                add({time.hours, time.mins, time.secs, time.frame}, frame.off_start, frame.ltc.dfbit != 0);
            }
        }
    }

    void close_stretch() {
        if (open_.count >= shortest_stretch) {
            stretches.push_back(open_);
            frames += open_.count;
        }
        open_ = {};
    }

    std::vector<RawStretch> stretches;
    FrameNumber frames = 0;
    FrameNumber reversed_frames = 0;

private:
    void add(const Label& label, std::int64_t start, bool drop_frame) {
        const int seconds_on = (second_of_day(label) - second_of_day(open_.last) + 86'400) % 86'400;
        const int first_of_second = drop_frame && label.seconds == 0 && label.minutes % 10 != 0 ? 2 : 0;
        const int labels = open_.last.frames + 1;
        const bool rolls_over = seconds_on == 1 && label.frames == first_of_second &&
                                (open_.labels_per_second == 0 ? labels == 24 || labels == 25 || labels == 30
                                                              : labels == open_.labels_per_second);
        const double usual_gap = open_.count < 3 ? sample_rate_ / 12.0
                                                 : static_cast<double>(open_.last_start - open_.first_start) /
                                                       static_cast<double>(open_.count - 1);
        const bool on_time = static_cast<double>(start - open_.last_start) < 1.5 * usual_gap;
        if (open_.count == 0 || !on_time || !(rolls_over || (seconds_on == 0 && label.frames == labels))) {
            close_stretch();
            open_ = {.first = label, .first_start = start, .drop_frame = drop_frame};
        } else if (rolls_over) {
            open_.labels_per_second = labels;
        }
        open_.starts += static_cast<double>(start - open_.first_start);
        open_.weighted_starts += static_cast<double>(start - open_.first_start) * static_cast<double>(open_.count++);
        open_.last = label;
        open_.last_start = start;
    }

    int sample_rate_;
    std::unique_ptr<LTCDecoder, int (*)(LTCDecoder*)> decoder_;
    RawStretch open_;
};

/// The labels tell how many there are to a second and whether some are dropped; the measured speed tells the rest.
Rate rate_of(const RawStretch& longest, Hertz measured) {
    const auto misfit = [&](const Rate& rate) {
        const bool labels_fit = longest.labels_per_second == 0 ? rate.labels_per_second() <= 30
                                                               : rate.labels_per_second() == longest.labels_per_second;
        return std::tuple(!labels_fit, rate.drop_frame != longest.drop_frame,
                          std::abs(rate.fps().value - measured.value));
    };
    return *std::ranges::min_element(all_rates(), {}, misfit);
}

Recording recording_from(const std::vector<RawStretch>& stretches, int channel, int sample_rate) {
    double index_spread = 0;
    double start_spread = 0;
    for (const RawStretch& stretch : stretches) {
        index_spread += stretch.spreads().first;
        start_spread += stretch.spreads().second;
    }
    Recording recording{.channel = channel,
                        .sample_rate = sample_rate,
                        .measured = {sample_rate * index_spread / std::max(start_spread, 1.0)}};
    recording.rate = rate_of(*std::ranges::max_element(stretches, {}, &RawStretch::count), recording.measured);
    const Hertz samples{static_cast<double>(sample_rate)};
    for (const RawStretch& stretch : stretches) {
        const Duration start = samples.time_of(stretch.first_start);
        const FrameNumber first =
            with_context(fmt::format("holds more than one rate: most is {}, but a label near {:.0f} s",
                                     recording.rate.name, std::abs(in_seconds(start))),
                         [&] { return frame_of(stretch.first, recording.rate); });
        recording.stretches.push_back(
            {first, stretch.count, start, samples.time_of(stretch.last_start) + recording.measured.period()});
    }
    return recording;
}

/// One pass over a file, which may find no timecode.
std::optional<Recording> decode_file(const Path& path, std::optional<int> channel, bool filtered, Progress& progress) {
    const Descriptor descriptor = open_for_reading(path);
    SF_INFO info{};
    // Some versions of libsndfile close the descriptor on a failure, whatever they are told, so it gets its own.
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(sf_open_fd(descriptor.duplicate(), SFM_READ, &info, SF_TRUE),
                                                           sf_close);
    if (!file) {
        fail("is no audio file that libsndfile can read ({}); `ffmpeg -i IN OUT.wav` converts one that is compressed",
             sf_strerror(nullptr));
    }
    if (channel > info.channels) {
        fail("--channel {}: it has only {}", *channel, info.channels);
    }
    std::vector<ChannelDecoder> decoders;
    decoders.reserve(info.channels);
    for (int i = 0; i < info.channels; ++i) {
        decoders.emplace_back(info.samplerate);
    }
    std::vector<BandPass> filters(info.channels, BandPass(std::max(info.samplerate, 1000)));
    std::vector<float> block(block_samples * info.channels);
    std::vector<float> samples;
    std::int64_t position = 0;
    for (sf_count_t count = 0; (count = sf_readf_float(file.get(), block.data(), block_samples)) > 0;
         position += count) {
        progress.report("Decoding",
                        static_cast<double>(position) / static_cast<double>(std::max<sf_count_t>(info.frames, 1)));
        samples.resize(count);
        for (int c = channel.value_or(1) - 1; c < channel.value_or(info.channels); ++c) {
            for (std::size_t i = 0; i < samples.size(); ++i) {
                const float sample = block[i * info.channels + c];
                samples[i] = std::abs(sample) < 1e6F ? sample : 0;
                samples[i] = filtered ? filters[c](samples[i]) : samples[i];
            }
            decoders[c].feed(samples, position);
        }
    }
    for (ChannelDecoder& decoder : decoders) {
        decoder.close_stretch();
    }
    const auto best = std::ranges::max_element(decoders, {}, &ChannelDecoder::frames);
    if (best->frames > 0) {
        return recording_from(best->stretches, static_cast<int>(best - decoders.begin()) + 1, info.samplerate);
    }
    if (std::ranges::max_element(decoders, {}, &ChannelDecoder::reversed_frames)->reversed_frames >=
        2 * shortest_stretch) {
        fail("has timecode that runs backwards; reverse the recording, or play it forwards when you capture it");
    }
    return std::nullopt;
}

} // namespace

Recording read_ltc(const Path& path, std::optional<int> channel, Progress& progress) {
    return with_context(path.string(), [&] {
        std::optional<Recording> recording = decode_file(path, channel, false, progress);
        // Filters only where the plain read finds nothing, so that a clean recording keeps its figures.
        if (!recording && is_regular_file(path)) {
            recording = decode_file(path, channel, true, progress);
        }
        if (!recording) {
            fail("has no timecode on {}: nowhere do {} frames follow one another",
                 channel ? fmt::format("channel {}", *channel) : "any channel", shortest_stretch);
        }
        return *recording;
    });
}

} // namespace framelab::timecode
