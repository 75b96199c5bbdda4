#pragma once

#include <cstddef>
#include <cstdint>

/// How long Irrlicht takes to make an octree of a grid of triangles, given to it in buffers of `strip_triangles`.
/// It stands apart because Irrlicht's headers do not compile as C++20.
double irrlicht_build_ms(const float* positions, const std::uint32_t* indices, std::size_t triangles,
                         std::size_t strip_triangles, int index_limit);
