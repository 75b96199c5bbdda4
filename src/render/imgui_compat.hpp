#pragma once

// What differs between Dear ImGui 1.86 and 1.92.

#include <imgui.h>

#include <cstdint>

#if __has_include(<imgui_impl_sdl2.h>)
#define FRAMELAB_IMGUI_SDL_BACKEND <imgui_impl_sdl2.h>
#else
#define FRAMELAB_IMGUI_SDL_BACKEND <imgui_impl_sdl.h>
#endif

namespace framelab::imgui {

/// From 1.87 input is queued. Before, a backend polls the mouse, and a quick drag can be lost between two frames.
constexpr bool queues_input = IMGUI_VERSION_NUM >= 18700;

[[nodiscard]] inline ImTextureID texture_id(unsigned name) {
#if IMGUI_VERSION_NUM >= 19140
    return name;
#else
    return reinterpret_cast<ImTextureID>(static_cast<std::intptr_t>(name)); // NOLINT(performance-no-int-to-ptr)
#endif
}

[[nodiscard]] inline const ImFontGlyph* find_glyph(ImFont* font, [[maybe_unused]] float size, ImWchar code) {
#if IMGUI_VERSION_NUM >= 19200
    return font->GetFontBaked(size)->FindGlyphNoFallback(code);
#else
    return font->FindGlyphNoFallback(code);
#endif
}

inline void stroke_path(ImDrawList& list, ImU32 colour, float thickness, bool closed) {
    const ImDrawFlags flags = closed ? ImDrawFlags_Closed : ImDrawFlags_None;
#if IMGUI_VERSION_NUM >= 19280
    list.PathStroke(colour, thickness, flags);
#else
    list.PathStroke(colour, flags, thickness);
#endif
}

/// Gives how many times larger fonts must be baked for a screen of `density` pixels to a point. 1.92 sees to that
/// itself.
[[nodiscard]] inline float prepare_for_density([[maybe_unused]] float density) {
#if IMGUI_VERSION_NUM >= 19200
    return 1;
#else
    ImGui::GetIO().FontGlobalScale = 1 / density;
    return density;
#endif
}

inline void push_font(ImFont* font) {
#if IMGUI_VERSION_NUM >= 19200
    ImGui::PushFont(font, font->LegacySize);
#else
    ImGui::PushFont(font);
#endif
}

} // namespace framelab::imgui
