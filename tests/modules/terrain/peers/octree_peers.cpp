// The octree's build against Irrlicht's and Embree's, on one terrain. Each measurement is a fresh process.

#include "engine/core/error.hpp"
#include "engine/platform/child_process.hpp"
#include "engine/platform/clock.hpp"
#include "engine/platform/parallel.hpp"
#include "engine/timing/percentile.hpp"
#include "irrlicht_build.hpp"
#include "modules/terrain/mesh/landscape.hpp"
#include "modules/terrain/octree/octree.hpp"

#include <embree3/rtcore.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <cstring>

namespace framelab::terrain {
namespace {

constexpr int terrain_cells = 1000;
constexpr std::uint32_t leaf_limit = 256;

/// A virtual machine may hand free memory back to its host, and the first touch of it then costs more than a build.
/// Touching and freeing enough beforehand lets every builder, at either size, start with memory that is really there.
Mesh with_memory_at_hand(Mesh mesh) {
    constexpr std::size_t bytes = std::size_t{512} << 20;
    void* memory = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (memory == MAP_FAILED) { // NOLINT(performance-no-int-to-ptr)
        fail("out of memory");
    }
#ifdef MADV_HUGEPAGE
    madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    std::memset(memory, 1, bytes);
    munmap(memory, bytes);
    return mesh;
}

double build_ours(Mesh mesh, unsigned threads) {
    // The clock stops before anything is freed, as it does for the peers.
    Octree tree;
    return in_milliseconds(time_taken([&] { tree = build_octree(std::move(mesh), leaf_limit, threads); }));
}

double build_irrlicht(const Mesh& mesh) {
    // Its limit counts indices, and they have 16 bits, so the terrain goes in as strips of 60 rows.
    return irrlicht_build_ms(&mesh.positions[0].x, &mesh.triangles[0].x, mesh.triangles.size(),
                             std::size_t{2} * terrain_cells * 60, 3 * leaf_limit);
}

double build_embree(Mesh mesh, unsigned threads) {
    RTCDevice device = rtcNewDevice(fmt::format("threads={}", threads).c_str());
    RTCScene scene = rtcNewScene(device);
    rtcSetSceneBuildQuality(scene, RTC_BUILD_QUALITY_LOW);
    RTCGeometry geometry = rtcNewGeometry(device, RTC_GEOMETRY_TYPE_TRIANGLE);
    rtcSetGeometryBuildQuality(geometry, RTC_BUILD_QUALITY_LOW);
    mesh.positions.emplace_back(); // Embree reads 16 bytes of the last vertex.
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_VERTEX, 0, RTC_FORMAT_FLOAT3, mesh.positions.data(), 0,
                               sizeof(glm::vec3), mesh.positions.size() - 1);
    rtcSetSharedGeometryBuffer(geometry, RTC_BUFFER_TYPE_INDEX, 0, RTC_FORMAT_UINT3, mesh.triangles.data(), 0,
                               sizeof(Triangle), mesh.triangles.size());
    rtcCommitGeometry(geometry);
    rtcAttachGeometry(scene, geometry);
    return in_milliseconds(time_taken([&] { rtcCommitScene(scene); }));
}

double peak_bytes() {
    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    return 1024.0 * static_cast<double>(usage.ru_maxrss);
}

double in_fresh_process(const std::function<double()>& measure) {
    Pipe pipe = make_pipe();
    const pid_t child = fork();
    if (child == 0) {
        const double figure = measure();
        static_cast<void>(pipe.write_end.write(std::as_bytes(std::span(&figure, 1))));
        _exit(0);
    }
    pipe.write_end.close();
    double figure = 0;
    if (pipe.read_end.read(std::as_writable_bytes(std::span(&figure, 1))) != sizeof figure) {
        fail("a measurement crashed");
    }
    waitpid(child, nullptr, 0);
    return figure;
}

/// The medians of five turns each.
void compare(const std::string& name, const std::function<double()>& ours, const std::function<double()>& other) {
    std::array<std::vector<double>, 2> times;
    for (int round = 0; round < 5; ++round) {
        times[0].push_back(in_fresh_process(ours));
        times[1].push_back(in_fresh_process(other));
    }
    fmt::print("{:44}{:8.1f} ms against {:7.1f} ms: {:.2f} times\n", name, median(times[0]), median(times[1]),
               median(times[1]) / median(times[0]));
}

void run_all() {
    const auto terrain = [](int cells = terrain_cells) { return with_memory_at_hand(generate_landscape(cells)); };
    compare(
        "Irrlicht, 1 thread", [&] { return build_ours(terrain(), 1); }, [&] { return build_irrlicht(terrain()); });
    for (const unsigned threads : {1U, all_cores()}) {
        compare(
            fmt::format("Embree at low quality, threads: {}", threads), [&] { return build_ours(terrain(), threads); },
            [&] { return build_embree(terrain(), threads); });
    }
    compare(
        "ourselves on ten times the triangles", [&] { return build_ours(terrain(), all_cores()); },
        [&] { return build_ours(terrain(3162), all_cores()); });
    fmt::print("peak bytes a triangle, the mesh included: {:.0f}\n", in_fresh_process([&] {
                   const double before = peak_bytes();
                   build_ours(generate_landscape(terrain_cells), all_cores());
                   return (peak_bytes() - before) / (2.0 * terrain_cells * terrain_cells);
               }));
}

} // namespace
} // namespace framelab::terrain

int main() {
    try {
        framelab::terrain::run_all();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "%s\n", error.what());
        return 2;
    }
}
