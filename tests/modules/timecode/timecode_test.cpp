#include "modules/timecode/estimator.hpp"
#include "modules/timecode/ltc.hpp"
#include "support.hpp"

#include <ltc.h>
#include <sndfile.h>

namespace framelab::timecode {
namespace {

/// Writes `frames` of LTC from each start, on the second of two channels.
void write_ltc(
    const char* path, double fps, int sample_rate, float gain, const std::vector<Label>& starts, int frames,
    const std::function<void(std::vector<float>&)>& spoil = [](auto&) {}) {
    const std::unique_ptr<LTCEncoder, void (*)(LTCEncoder*)> encoder(
        ltc_encoder_create(sample_rate, fps, fps == 25 ? LTC_TV_625_50 : LTC_TV_525_60, 0), ltc_encoder_free);
    std::vector<float> samples;
    const auto byte = [](int value) { return static_cast<unsigned char>(value); };
    for (const Label& start : starts) {
        SMPTETimecode time{"+0000",           0, 0, 0, byte(start.hours), byte(start.minutes), byte(start.seconds),
                           byte(start.frames)};
        ltc_encoder_set_timecode(encoder.get(), &time);
        for (int frame = 0; frame < frames; ++frame) {
            ltc_encoder_encode_frame(encoder.get());
            ltcsnd_sample_t* buffer = nullptr;
            const int count = ltc_encoder_get_bufferptr(encoder.get(), &buffer, 1);
            for (const float level : std::span(buffer, count)) {
                samples.insert(samples.end(),
                               {0.3F * std::sin(static_cast<float>(samples.size()) / 37), gain * (level - 128) / 128});
            }
            ltc_encoder_inc_timecode(encoder.get());
        }
    }
    spoil(samples);
    SF_INFO info{0, sample_rate, 2, SF_FORMAT_WAV | SF_FORMAT_PCM_24, 0, 0};
    const std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> file(sf_open(path, SFM_WRITE, &info), sf_close);
    sf_write_float(file.get(), samples.data(), std::ssize(samples));
}

} // namespace

TEST(Labels, DropFrameLeavesOutLabelsAndKeepsTheHour) {
    const Rate rate = find_rate("29.97df");
    EXPECT_EQ(print_label(1799, rate), "00:00:59;29");
    EXPECT_EQ(print_label(1800, rate), "00:01:00;02");
    EXPECT_EQ(print_label(17982, rate), "00:10:00;00");
    EXPECT_EQ(parse_label("01:00:00;00", rate), 107'892);
    EXPECT_EQ(print_label(-1, rate), "23:59:59;29");
    EXPECT_EQ(parse_label("00:09:15.004", find_rate("24")), 555 * 24 + 4);
}

TEST(Labels, EveryFrameOfTheDayHasItsOwn) {
    EXPECT_TRUE(rc::check([] {
        const Rate rate = all_rates()[*rc::gen::inRange<std::size_t>(0, all_rates().size())];
        const FrameNumber first = *rc::gen::resize(100, rc::gen::inRange<FrameNumber>(0, rate.frames_per_day()));
        for (FrameNumber frame = first; frame < first + 4000; ++frame) {
            RC_ASSERT(parse_label(print_label(frame, rate), rate) == frame % rate.frames_per_day());
        }
    }));
}

TEST(Labels, ThoseThatDoNotExistAreRefusedWithTheReason) {
    EXPECT_THAT(refusal([] { return parse_label("00:04:00;01", find_rate("29.97df")); }), HasSubstr("leaves out"));
    EXPECT_THAT(refusal([] { return parse_label("00:00:00:25", find_rate("25")); }), HasSubstr("end at 24"));
    EXPECT_THAT(refusal([] { return parse_label("00:00:00:01x", find_rate("25")); }), HasSubstr("nothing after it"));
    EXPECT_THAT(refusal([] { return find_rate("23.976df"); }), HasSubstr("drop-frame exists only"));
}

TEST(Estimator, StaysExactAfterDaysOfUptimeAndABadSample) {
    const Rate rate = find_rate("24");
    Estimator estimator(rate, 120, {});
    const Duration boot = 24h * 40;
    for (FrameNumber frame = 0; frame < 1000; ++frame) {
        estimator.observe(boot + rate.fps().time_of(frame), frame == 500 ? 77'777 : frame);
        ASSERT_NEAR(estimator.at(boot + rate.fps().time_of(frame)), static_cast<double>(frame) + 0.5, 1e-5);
    }
}

using Ltc = InFolder;

TEST_F(Ltc, ReadsAQuietInvertedSignalOnAnyChannelAcrossMidnight) {
    Progress progress;
    for (const auto& [name, sample_rate] : {std::pair("24", 48'000), {"25", 44'100}, {"30", 96'000}}) {
        write_ltc("a.wav", find_rate(name).fps().value, sample_rate, -0.002F, {{23, 59, 58, 0}}, 100);
        const Recording recording = read_ltc("a.wav", {}, progress);
        EXPECT_EQ(recording.rate.name, name);
        EXPECT_EQ(recording.channel, 2);
        EXPECT_EQ(recording.stretches.size(), 1);
        EXPECT_GE(recording.frames(), 98);
        EXPECT_NEAR(recording.drift_ppm(), 0, 20);
    }
    EXPECT_THAT(refusal([&] { return read_ltc("a.wav", 1, progress); }), HasSubstr("no timecode on channel 1"));
}

TEST_F(Ltc, IsReadUnderHumAndRefusedBackwards) {
    Progress progress;
    write_ltc("hum.wav", 25, 48'000, 0.1F, {{1, 0, 0, 0}}, 50, [](std::vector<float>& samples) {
        for (std::size_t i = 1; i < samples.size(); i += 2) {
            samples[i] += 0.3F * std::sin(static_cast<float>(i) * 3.1416F * 50 / 48'000);
        }
    });
    EXPECT_GE(read_ltc("hum.wav", std::nullopt, progress).frames(), 48);
    write_ltc("back.wav", 25, 48'000, 1, {{1, 0, 0, 0}}, 50,
              [](std::vector<float>& samples) { std::reverse(samples.begin(), samples.end()); });
    EXPECT_THAT(refusal([&] { return read_ltc("back.wav", std::nullopt, progress); }), HasSubstr("backwards"));
}

TEST_F(Ltc, ASettingThatARecordingOverridesIsReported) {
    write_ltc("a.wav", 25, 48'000, 1, {{1, 0, 0, 0}}, 60);
    EXPECT_THAT(finished_run("timecode", {{"ltc", "a.wav"}, {"rate", "25"}}).notes(), testing::IsEmpty());
    EXPECT_THAT(finished_run("timecode", {{"ltc", "a.wav"}, {"rate", "30"}}).notes(),
                testing::ElementsAre(HasSubstr("--rate is not used")));
}

TEST_F(Ltc, ABreakIsFoundAndPlayed) {
    Progress progress;
    write_ltc("a.wav", 25, 48'000, 1, {{1, 0, 0, 0}, {2, 0, 0, 0}}, 50);
    const RecordedSource source(std::make_shared<Recording>(read_ltc("a.wav", {}, progress)), 0.5);
    EXPECT_THAT(print_label(source.read(1s).value(), source.rate()), testing::StartsWith("01:00:01:0"));
    EXPECT_THAT(print_label(source.read(3s).value(), source.rate()), testing::StartsWith("02:00:01:0"));
    EXPECT_FALSE(source.read(5s));
}

} // namespace framelab::timecode
