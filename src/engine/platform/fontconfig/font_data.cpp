#include "engine/platform/font_data.hpp"

#include "engine/platform/input_file.hpp"

#include <fontconfig/fontconfig.h>

#include <array>
#include <optional>

namespace framelab {
namespace {

std::optional<InputFile> best_match(FcConfig* config, const char* wanted) {
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> pattern(
        FcNameParse(reinterpret_cast<const FcChar8*>(wanted)), FcPatternDestroy);
    FcConfigSubstitute(config, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    FcResult result{};
    const std::unique_ptr<FcPattern, void (*)(FcPattern*)> match(FcFontMatch(config, pattern.get(), &result),
                                                                 FcPatternDestroy);
    FcChar8* file = nullptr;
    if (!match || FcPatternGetString(match.get(), FC_FILE, 0, &file) != FcResultMatch) {
        return {};
    }
    // Dear ImGui reads no other kind.
    const Path path(reinterpret_cast<const char*>(file));
    return extension_of(path) == ".ttf" || extension_of(path) == ".otf" || extension_of(path) == ".ttc"
               ? std::optional(InputFile(path))
               : std::nullopt;
}

} // namespace

Bytes font_data(Typeface typeface) {
    static const std::array<std::optional<InputFile>, 3> files = [] {
        const std::unique_ptr<FcConfig, void (*)(FcConfig*)> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
        return std::array{best_match(config.get(), "Inter,sans\\-serif:medium:variable=false:fontwrapper=SFNT"),
                          best_match(config.get(), "Inter,sans\\-serif:semibold:variable=false:fontwrapper=SFNT"),
                          best_match(config.get(), "JetBrains Mono,monospace:medium:variable=false:fontwrapper=SFNT")};
    }();
    const std::optional<InputFile>& file = files.at(static_cast<std::size_t>(typeface));
    return file ? file->bytes() : Bytes();
}

} // namespace framelab
