#pragma once

#include "engine/settings/settings.hpp"

namespace framelab {

/// What shaders/phong.glsl multiplies its three terms by, and its exponent.
struct LightOptions {
    float ambient = 1;
    float diffuse = 1;
    float specular = 1;
    float shininess = 1;
    bool operator==(const LightOptions&) const = default;
};

/// The rows of a scene that is lit by Phong's model, whenever `applies` says so.
[[nodiscard]] inline Table light_settings(bool (*applies)(const Settings&) = nullptr) {
    const auto term = [&](const char* name, Field field, const char* label, const char* help) {
        return Setting{.name = name,
                       .field = std::move(field),
                       .label = label,
                       .initial = "1",
                       .min = 0,
                       .max = 2,
                       .effect = Effect::picture,
                       .place = Place::light,
                       .applies = applies,
                       .help = help};
    };
    return {term("ambient", &LightOptions::ambient, "Ambient", "Scales Phong's ambient term: light from all around"),
            term("diffuse", &LightOptions::diffuse, "Diffuse",
                 "Scales Phong's diffuse term: how a surface faces the light"),
            term("specular", &LightOptions::specular, "Specular", "Scales Phong's specular term: the highlight"),
            {.name = "shininess",
             .field = &LightOptions::shininess,
             .label = "Shininess",
             .initial = "28",
             .min = 1,
             .max = 256,
             .effect = Effect::picture,
             .place = Place::light,
             .applies = applies,
             .logarithmic = true,
             .help = "The exponent of the specular term: the higher, the smaller the highlight"}};
}

} // namespace framelab
