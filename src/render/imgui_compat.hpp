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

/// Puts the mouse where its events left it, not where the backend found it by polling, which can lose a quick drag.
inline void set_mouse(ImVec2 place, [[maybe_unused]] bool left_button_down) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    // The caller spaces events out. If ImGui did so too, it would fall behind the keys that the caller handles.
    io.ConfigInputTrickleEventQueue = false;
    io.AddMousePosEvent(place.x, place.y);
#else
    io.MousePos = place;
    io.MouseDown[0] = left_button_down;
#endif
}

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
