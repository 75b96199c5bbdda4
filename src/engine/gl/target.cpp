#include "engine/gl/target.hpp"

#include "engine/core/error.hpp"
#include "engine/platform/opengl.hpp"

namespace framelab::gl {
namespace {

struct PixelLayout {
    GLint internal;
    GLenum channels;
    GLenum type;
};

PixelLayout layout_of(Format format) {
    switch (format) {
    case Format::r8:
        return {GL_R8, GL_RED, GL_UNSIGNED_BYTE};
    case Format::rgba16f:
        return {GL_RGBA16F, GL_RGBA, GL_FLOAT};
    case Format::rgba32f:
        return {GL_RGBA32F, GL_RGBA, GL_FLOAT};
    case Format::rgba32i:
        return {GL_RGBA32I, GL_RGBA_INTEGER, GL_INT};
    case Format::rgba8:
        break;
    }
    return {GL_RGBA8, GL_RGBA, GL_UNSIGNED_BYTE};
}

RowClip::Rows clipped_rows;

void clip_rows_of(Size size) {
    const auto [top, bottom, of] = clipped_rows;
    (of == 0 ? glDisable : glEnable)(GL_SCISSOR_TEST);
    if (of != 0) {
        const int slack = size.height == of ? 0 : 6; // for rounding, and for an apron
        const int first = top * size.height / of - slack;
        glScissor(0, first, size.width, std::max(bottom * size.height / of + slack - first, 0));
    }
}

void check_complete() {
    check_errors("making a framebuffer");
    if (const GLenum status = glCheckFramebufferStatus(GL_FRAMEBUFFER); status != GL_FRAMEBUFFER_COMPLETE) {
        fail("the graphics driver refused a framebuffer (status {:#06x}); try a smaller --size", status);
    }
}

} // namespace

Texture::Texture(Size size, Format format, const void* pixels) : size_(size), format_(format) {
    GLint largest = 0;
    glGetIntegerv(GL_MAX_TEXTURE_SIZE, &largest);
    if (std::max(size.width, size.height) > largest) {
        fail("a picture of {}x{} is too large for this graphics driver, which takes {} a side", size.width, size.height,
             largest);
    }
    upload(pixels);
    const GLint filter = format == Format::rgba32i || format == Format::rgba32f ? GL_NEAREST : GL_LINEAR;
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, filter);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    check_errors("making a texture");
}

void Texture::upload(const void* pixels) { // NOLINT(readability-make-member-function-const): it changes the texture
    const PixelLayout layout = layout_of(format_);
    glBindTexture(GL_TEXTURE_2D, name());
    glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
    glTexImage2D(GL_TEXTURE_2D, 0, layout.internal, size_.width, size_.height, 0, layout.channels, layout.type, pixels);
}

RowClip::RowClip(Rows rows) : before_(std::exchange(clipped_rows, rows)) {}

RowClip::~RowClip() {
    clipped_rows = before_;
    glDisable(GL_SCISSOR_TEST);
}

RowClip::Rows RowClip::current() {
    return clipped_rows;
}

void Surface::bind() const {
    clip_rows_of(size_);
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_.name());
    glViewport(0, 0, size_.width, size_.height);
}

void Surface::clear(glm::vec4 colour) const {
    bind();
    glClearColor(colour.r, colour.g, colour.b, colour.a);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
}

void Surface::copy_to(const Surface& other) const {
    other.bind();
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    glBlitFramebuffer(0, 0, size_.width, size_.height, 0, 0, other.size_.width, other.size_.height, GL_COLOR_BUFFER_BIT,
                      other.size_ == size_ ? GL_NEAREST : GL_LINEAR);
}

void Surface::present(Rect place, Size window_size) const {
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer_.name());
    const int top = window_size.height - place.y;
    glBlitFramebuffer(0, 0, size_.width, size_.height, place.x, top, place.x + place.width, top - place.height,
                      GL_COLOR_BUFFER_BIT, place.size() == size_ ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Target::Target(Size size, Format format) : Surface(size), texture_(size, format) {
    bind();
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, texture_.name(), 0);
    check_complete();
}

void Target::read(void* pixels) const {
    const PixelLayout layout = layout_of(texture_.format());
    bind();
    glReadPixels(0, 0, size().width, size().height, layout.channels, layout.type, pixels);
    check_errors("drawing a picture");
}

glm::vec4 Target::read_pixel(glm::ivec2 place) const {
    glm::vec4 pixel(0);
    bind();
    glReadPixels(place.x, place.y, 1, 1, GL_RGBA, GL_FLOAT, &pixel);
    return pixel;
}

DepthSurface::DepthSurface(Size size, int samples) : Surface(size), samples_(samples) {
    bind();
    const auto attach = [&](const Object& buffer, GLenum format, GLenum attachment) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffer.name());
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, format, size.width, size.height);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, attachment, GL_RENDERBUFFER, buffer.name());
    };
    attach(colour_, GL_RGBA8, GL_COLOR_ATTACHMENT0);
    attach(depth_, GL_DEPTH_COMPONENT24, GL_DEPTH_ATTACHMENT);
    check_complete();
}

Target& sized(std::optional<Target>& slot, Size size, Format format) {
    if (!slot || slot->size() != size || slot->texture().format() != format) {
        slot.emplace(size, format);
    }
    return *slot;
}

void bind_window(Size size) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glViewport(0, 0, size.width, size.height);
}

void clear_window(Size size, glm::vec4 colour) {
    bind_window(size);
    glClearColor(colour.r, colour.g, colour.b, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

} // namespace framelab::gl
