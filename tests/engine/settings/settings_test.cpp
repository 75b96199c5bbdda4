#include "demo/layers/scene.hpp"
#include "support.hpp"

namespace framelab {

TEST(Settings, EveryRowPrintsWhatItParses) {
    for (const Scene* scene : all_scenes()) {
        for (const Preset& preset : scene->presets) {
            const Settings settings = settings_of(scene->name, preset.settings);
            Settings copy = scene->defaults();
            for (const Setting& row : settings.table()) {
                copy.set_words(row, settings.words(row));
                EXPECT_FALSE(row.help.empty()) << row.name;
            }
            EXPECT_TRUE(copy == settings) << preset.name;
        }
    }
}

TEST(Settings, AnyNumberInRangeSurvivesPrinting) {
    EXPECT_TRUE(rc::check([] {
        const double fps = 1 + *rc::gen::inRange(0, 1'000'000) / 1001.0;
        const Settings given = settings_of("spheres", {{"fps", fmt::format("{:.17g}", fps)}});
        RC_ASSERT(
            settings_of("spheres", {{"fps", given.text(given.row("fps"))}}).as<FrameOptions>().cap.value().value ==
            fps);
    }));
}

TEST(Settings, RefusalsNameTheFlagTheValueAndTheCure) {
    const auto refused = [](const char* name, const char* text) {
        return refusal([&] { return settings_of("spheres", {{name, text}}); });
    };
    EXPECT_EQ(refused("fps", "-5"), "--fps -5: out of range: give 1 to 1000 fps, or 0");
    EXPECT_THAT(refused("fps", "nan"), HasSubstr("expected a number"));
    EXPECT_THAT(refused("look", "fong"), HasSubstr("did you mean phong?"));
    EXPECT_THAT(refused("frames", "1.5"), HasSubstr("whole number"));
    EXPECT_THAT(refused("size", "8x8"), HasSubstr("16 to 8192"));
    EXPECT_THAT(refused("hitch", "1"), HasSubstr("AT:MS"));
    EXPECT_THAT(refused("max-blurr", "1"), HasSubstr("did you mean max-blur?"));
}

TEST(Settings, AFilesNameMayHoldTheSeparator) {
    const Settings settings = settings_of("layers", {{"layer", "a@2x.png@1.7"}});
    EXPECT_EQ(settings.files(), std::vector<std::string>{"a@2x.png"});
    EXPECT_EQ(settings.as<layers::Options>().layers.at(0).position, 1);
    EXPECT_EQ(settings.as<layers::Options>().layers.at(0).given_position, 1.7);
}

TEST(Settings, AreReadAsTypedFieldsInTheirRowsUnits) {
    Settings settings = settings_of("spheres", {{"jitter", "1.5"}, {"hitch", "2:30"}, {"fps", "0"}, {"clock", "real"}});
    EXPECT_EQ(settings.as<FrameOptions>().jitter, 1500us);
    EXPECT_EQ(settings.as<FrameOptions>().hitches, (std::vector{Episode{2s, 30ms}}));
    EXPECT_FALSE(settings.as<FrameOptions>().cap);
    EXPECT_EQ(settings.as<PlayOptions>().clock, ClockChoice::real);
    settings.set(&PictureOptions::theme, Theme::light);
    settings.set(&FrameOptions::cap, 5000.0);
    EXPECT_TRUE(settings.matches({{"theme", "light"}, {"fps", "1000"}}));
}

TEST(Settings, EveryRowOfEverySceneHasAField) {
    for (const Scene* scene : all_scenes()) {
        for (const Setting& row : *scene->table) {
            EXPECT_TRUE(row.field.is_set()) << scene->name << ' ' << row.name;
        }
    }
}

TEST(Settings, MovingALayerIsLiveAndChangingItsFileIsNot) {
    const Settings before = settings_of("layers", {{"layer", "a.png@0"}});
    EXPECT_EQ(settings_of("layers", {{"layer", "a.png@1"}}).effect_since(before), Effect::picture);
    EXPECT_EQ(settings_of("layers", {{"layer", "b.png@0"}}).effect_since(before), Effect::reload);
}

} // namespace framelab
