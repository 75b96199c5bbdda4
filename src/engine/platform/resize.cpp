#include "engine/platform/resize.hpp"

#include <new>

#define STB_IMAGE_RESIZE_STATIC
#define STB_IMAGE_RESIZE_IMPLEMENTATION
#if __has_include(<stb_image_resize2.h>)
#include <stb_image_resize2.h>
#else
#include <stb_image_resize.h>
#endif

namespace framelab {

void resize_rgba(const std::uint8_t* source, Size source_size, double left, double right, std::uint8_t* target,
                 Size target_size) {
#if __has_include(<stb_image_resize2.h>)
    STBIR_RESIZE job;
    stbir_resize_init(&job, source, source_size.width, source_size.height, 0, target, target_size.width,
                      target_size.height, 0, STBIR_RGBA, STBIR_TYPE_UINT8_SRGB);
    stbir_set_filters(&job, STBIR_FILTER_TRIANGLE, STBIR_FILTER_TRIANGLE);
    stbir_set_input_subrect(&job, left, 0, right, 1);
    const int done = stbir_resize_extended(&job);
#else
    const int done = stbir_resize_region(
        source, source_size.width, source_size.height, 0, target, target_size.width, target_size.height, 0,
        STBIR_TYPE_UINT8, 4, 3, 0, STBIR_EDGE_CLAMP, STBIR_EDGE_CLAMP, STBIR_FILTER_TRIANGLE, STBIR_FILTER_TRIANGLE,
        STBIR_COLORSPACE_SRGB, nullptr, static_cast<float>(left), 0, static_cast<float>(right), 1);
#endif
    if (done == 0) {
        throw std::bad_alloc();
    }
}

} // namespace framelab
