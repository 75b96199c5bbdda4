#pragma once

// What differs between Dear ImGui 1.86 and 1.92.

#include <imgui.h>

#include <cstdint>

namespace framelab::imgui {

/// Call once. The caller spaces events out; if ImGui did so too, it would fall behind the keys that the caller handles.
inline void prepare_input(const char* (*get_clipboard)(), void (*set_clipboard)(const char*)) {
    static const char* (*get)() = get_clipboard;
    static void (*set)(const char*) = set_clipboard;
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.ConfigInputTrickleEventQueue = false;
#else
    for (int key = 0; key < ImGuiKey_COUNT; ++key) {
        io.KeyMap[key] = key;
    }
#endif
#if IMGUI_VERSION_NUM >= 19110
    ImGui::GetPlatformIO().Platform_GetClipboardTextFn = [](ImGuiContext* /*context*/) { return get(); };
    ImGui::GetPlatformIO().Platform_SetClipboardTextFn = [](ImGuiContext* /*context*/, const char* text) { set(text); };
#else
    io.GetClipboardTextFn = [](void* /*data*/) { return get(); };
    io.SetClipboardTextFn = [](void* /*data*/, const char* text) { set(text); };
#endif
    io.ConfigMacOSXBehaviors = false; // Hosts give Command as Ctrl.
}

inline void set_mouse(ImVec2 place, bool button_down, float notches) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18700
    io.AddMousePosEvent(place.x, place.y);
    io.AddMouseButtonEvent(0, button_down);
    io.AddMouseWheelEvent(0, notches);
#else
    io.MousePos = place;
    io.MouseDown[0] = button_down;
    io.MouseWheel = notches;
#endif
}

inline void set_key(ImGuiKey key, bool down) {
#if IMGUI_VERSION_NUM >= 18700
    ImGui::GetIO().AddKeyEvent(key, down);
#else
    ImGui::GetIO().KeysDown[key] = down;
#endif
}

inline void set_modifiers(bool ctrl, bool shift) {
    ImGuiIO& io = ImGui::GetIO();
#if IMGUI_VERSION_NUM >= 18900
    io.AddKeyEvent(ImGuiMod_Ctrl, ctrl);
    io.AddKeyEvent(ImGuiMod_Shift, shift);
#elif IMGUI_VERSION_NUM >= 18700
    io.AddKeyEvent(ImGuiKey_ModCtrl, ctrl);
    io.AddKeyEvent(ImGuiKey_ModShift, shift);
#else
    io.KeyCtrl = ctrl;
    io.KeyShift = shift;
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

inline void begin_padded_child(const char* id, ImVec2 size, ImGuiWindowFlags flags = 0) {
#if IMGUI_VERSION_NUM >= 19000
    ImGui::BeginChild(id, size, ImGuiChildFlags_AlwaysUseWindowPadding, flags);
#else
    ImGui::BeginChild(id, size, false, flags | ImGuiWindowFlags_AlwaysUseWindowPadding);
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
