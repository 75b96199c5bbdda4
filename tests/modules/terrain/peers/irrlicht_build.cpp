#include "irrlicht_build.hpp"

#include <irrlicht.h>

#include <algorithm>
#include <chrono>

double irrlicht_build_ms(const float* positions, const std::uint32_t* indices, std::size_t triangles,
                         std::size_t strip_triangles, int index_limit) {
    irr::SIrrlichtCreationParameters parameters;
    parameters.DriverType = irr::video::EDT_NULL;
    parameters.LoggingLevel = irr::ELL_NONE;
    irr::IrrlichtDevice* device = irr::createDeviceEx(parameters);
    irr::scene::SMesh strips;
    for (std::size_t first = 0; first < triangles; first += strip_triangles) {
        const std::uint32_t* begin = indices + 3 * first;
        const std::uint32_t* end = indices + 3 * std::min(first + strip_triangles, triangles);
        const auto [least, most] = std::minmax_element(begin, end);
        auto* buffer = new irr::scene::SMeshBuffer;
        for (std::size_t i = *least; i <= *most; ++i) {
            buffer->Vertices.push_back(
                {positions[3 * i], positions[3 * i + 1], positions[3 * i + 2], 0, 1, 0, {0}, 0, 0});
        }
        for (const std::uint32_t* index = begin; index != end; ++index) {
            buffer->Indices.push_back(static_cast<irr::u16>(*index - *least));
        }
        buffer->recalculateBoundingBox();
        strips.addMeshBuffer(buffer);
        buffer->drop();
    }
    strips.recalculateBoundingBox();
    const auto start = std::chrono::steady_clock::now();
    device->getSceneManager()->addOctreeSceneNode(&strips, nullptr, -1, index_limit);
    const std::chrono::duration<double, std::milli> taken = std::chrono::steady_clock::now() - start;
    device->drop();
    return taken.count();
}
