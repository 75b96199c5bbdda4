#pragma once

#include "engine/core/size.hpp"
#include "engine/gl/object.hpp"

#include <glm/vec2.hpp>
#include <glm/vec4.hpp>

#include <optional>

// Row 0 of every texture and target is the picture's top row, so a fragment's place is in picture coordinates.

namespace framelab::gl {

enum class Format { r8, rgba8, rgba16f, rgba32f, rgba32i };

/// Clamps at its edges. It filters bilinearly unless it has 32 bits a channel, which phones can neither filter nor
/// blend.
class Texture {
public:
    /// `pixels` are bytes, floats or 32-bit integers, as the format says.
    Texture(Size size, Format format, const void* pixels = nullptr);

    void upload(const void* pixels);
    [[nodiscard]] unsigned name() const { return object_.name(); }
    [[nodiscard]] Size size() const { return size_; }
    [[nodiscard]] Format format() const { return format_; }

private:
    Object object_{ObjectKind::texture};
    Size size_;
    Format format_;
};

/// While one lives, nothing is drawn outside some rows of a picture, or the like rows of a surface of another height.
class RowClip {
public:
    struct Rows {
        int top = 0;
        int bottom = 0;
        int of = 0; ///< the picture's height; 0 for no clip
        bool operator==(const Rows&) const = default;
    };

    /// With no rows it lifts the clip, for what is drawn once and kept.
    explicit RowClip(Rows rows);
    RowClip(const RowClip&) = delete;
    RowClip& operator=(const RowClip&) = delete;
    ~RowClip();

    [[nodiscard]] static Rows current();

private:
    Rows before_;
};

/// Something to draw into.
class Surface {
public:
    [[nodiscard]] Size size() const { return size_; }
    void bind() const;
    /// Clears the depth too, where there is any.
    void clear(glm::vec4 colour) const;
    /// Fills another surface: stretched bilinearly, or at the same size with its samples resolved.
    void copy_to(const Surface& other) const;
    /// Copies to `place` in a window of `window_size`, the right way up.
    void present(Rect place, Size window_size) const;

protected:
    explicit Surface(Size size) : size_(size) {}

private:
    Object framebuffer_{ObjectKind::framebuffer};
    Size size_;
};

/// A surface that can be sampled and read back.
class Target : public Surface {
public:
    Target(Size size, Format format);

    [[nodiscard]] const Texture& texture() const { return texture_; }
    [[nodiscard]] Texture& texture() { return texture_; }
    /// Waits for the GPU, so it has no place in a frame. The pixels are as a texture takes them.
    void read(void* pixels) const;
    /// One pixel of a target of floats, for a click; nothing outside it.
    [[nodiscard]] glm::vec4 read_pixel(glm::ivec2 place) const;

private:
    Texture texture_;
};

/// A surface with a depth buffer, for meshes.
class DepthSurface : public Surface {
public:
    DepthSurface(Size size, int samples);
    [[nodiscard]] int samples() const { return samples_; }

private:
    Object colour_{ObjectKind::renderbuffer};
    Object depth_{ObjectKind::renderbuffer};
    int samples_;
};

/// The target in `slot`, made anew if it is missing or of another size or format.
Target& sized(std::optional<Target>& slot, Size size, Format format);
/// These make the window the surface that is drawn into.
void bind_window(Size size);
void clear_window(Size size, glm::vec4 colour);

} // namespace framelab::gl
