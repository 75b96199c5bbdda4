#include "engine/core/text.hpp"
#include "modules/terrain/mesh/heightmap.hpp"
#include "modules/terrain/mesh/import.hpp"
#include "pictures.hpp"

namespace framelab::terrain {
namespace {

ImportedMesh imported(const Path& name, const std::string& content, Orientation orientation = {}) {
    write_file(name, content);
    Progress progress;
    return import_mesh(name, orientation, progress);
}

constexpr std::string_view one_triangle = "v 1 2 3\nv 4 5 6\nv 7 8 0\nf -3 -2 -1\n";

} // namespace

using Import = InFolder;

TEST_F(Import, ABomCrlfAndAMissingMaterialChangeNothing) {
    const Mesh clean = imported("a.obj", grid_obj(3)).mesh;
    EXPECT_EQ(clean.triangles.size(), 18);
    EXPECT_EQ(clean.positions.size(), 16);
    EXPECT_EQ(imported("b.OBJ", "\xef\xbb\xbf" + join(split(grid_obj(3) + "mtllib gone.mtl\n", '\n'), "\r\n  "))
                  .mesh.positions,
              clean.positions);
}

TEST_F(Import, StandsAMeshUpright) {
    EXPECT_EQ(imported("a.obj", std::string(one_triangle), {UpAxis::z, 2}).mesh.positions[0], glm::vec3(1, 6, -2));
}

TEST_F(Import, SkipsAndCountsCornersThatAreNotFinite) {
    const Mesh mesh = imported("a.obj", std::string(one_triangle) + "v nan 0 0\nf 1 2 4\n").mesh;
    EXPECT_EQ(mesh.triangles.size(), 1);
    EXPECT_EQ(mesh.skipped_triangles, 1);
}

TEST_F(Import, AppliesGltfTransformsToEachInstanceAndNamesItsBuffer) {
    const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 0, 1};
    write_file("a b.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    const ImportedMesh result =
        imported("a.gltf", R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0, 1]}],
        "nodes": [{"mesh": 0}, {"mesh": 0, "translation": [10, 0, 0]}], "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a%20b.bin", "byteLength": 36}]})");
    EXPECT_EQ(result.mesh.triangles.size(), 2);
    EXPECT_THAT(result.mesh.positions, testing::Contains(glm::vec3(11, 0, 0)));
    EXPECT_THAT(result.referenced_files, testing::ElementsAre("a b.bin"));
}

TEST_F(Import, APlyCutAnywhereIsRefused) {
    const std::string ply =
        "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
        "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 0 1\n3 0 1 2\n";
    EXPECT_EQ(imported("a.ply", ply).mesh.triangles.size(), 1);
    for (std::size_t size = 3; size < ply.size() - 1; size += 5) {
        EXPECT_THAT(refusal([&] { return imported("a.ply", ply.substr(0, size)); }), HasSubstr("cut off")) << size;
    }
}

TEST_F(Import, SurveyCoordinatesKeepTheirDetailOrAreRefused) {
    const ImportedMesh far = imported("a.obj", "v 5000000.125 0 0\nv 5000000.25 0 0\nv 5000000.125 0 0.125\nf 1 2 3\n");
    EXPECT_THAT(far.mesh.positions,
                testing::ElementsAre(glm::vec3(0.125, 0, 0), glm::vec3(0.25, 0, 0), glm::vec3(0.125, 0, 0.125)));
    EXPECT_THAT(far.notes, testing::ElementsAre(HasSubstr("(5000000, 0, 0)")));
    EXPECT_THAT(imported("a.obj", grid_obj(3, 5000)).notes, testing::IsEmpty());
    EXPECT_THAT(refusal([] {
                    return imported("a.off", "OFF\n3 1 0\n5000000.125 0 0\n5000000.25 0 0\n5000000 0 0.125\n3 0 1 2\n");
                }),
                HasSubstr("32-bit floats"));
}

TEST_F(Import, AGltfThatRequiresAnExtensionToItsGeometryIsRefusedByName) {
    const auto gltf = [](const std::string& extension) {
        return R"({"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}], "extensionsRequired": [")" +
               extension + R"("],
        "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3"}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]})";
    };
    const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 0, 1};
    write_file("a.bin", {reinterpret_cast<const char*>(corners.data()), sizeof corners});
    EXPECT_EQ(imported("a.gltf", gltf("KHR_materials_unlit")).mesh.triangles.size(), 1);
    for (const char* name : {"KHR_mesh_quantization", "EXT_meshopt_compression", "EXT_mesh_gpu_instancing"}) {
        const std::string json = gltf(name);
        const auto size = static_cast<std::uint32_t>(json.size());
        const std::array<std::uint32_t, 5> header{0x46546c67, 2, size + 20, size, 0x4e4f534a};
        const std::string glb = std::string(reinterpret_cast<const char*>(header.data()), sizeof header) + json;
        EXPECT_THAT(refusal([&] { return imported("a.gltf", json); }), HasSubstr(name));
        EXPECT_THAT(refusal([&] { return imported("a.glb", glb); }), HasSubstr(name));
    }
}

TEST_F(Import, OnlyASheetThatFacesAlongZIsTakenForGroundWithZUp) {
    const std::string sheet = "v 0 0 0\nv 9 0 1\nv 0 9 0\nf 1 2 3\n";
    EXPECT_THAT(imported("a.obj", sheet).notes, testing::ElementsAre(HasSubstr("--up z")));
    EXPECT_THAT(imported("a.obj", sheet, {UpAxis::z}).notes, testing::IsEmpty());
    EXPECT_THAT(imported("a.obj", sheet + "v 3 3 -1\nf 2 1 4\nf 3 2 4\nf 1 3 4\n").notes, testing::IsEmpty());
}

TEST_F(Import, WhatIsNoTerrainGetsItsCause) {
    EXPECT_THAT(refusal([] { return imported("a.obj", ""); }), HasSubstr("empty"));
    EXPECT_THAT(refusal([] { return imported("a.obj", "v 0 0 0\nv 1 1 1\nv 2 2 2\n"); }), HasSubstr("triangles"));
    EXPECT_THAT(refusal([] { return imported("a.stl", std::string(80, ' ') + std::string("\x09\0\0\0", 4)); }),
                HasSubstr("cut off"));
    EXPECT_THAT(refusal([] { return imported("a.off", "OFF\n3 1 0\n0 0 0\n"); }), HasSubstr("cut off"));
    EXPECT_THAT(refusal([] {
                    return mesh_from_png(encode_png(Image({4, 4}, {1, 2, 3})));
                }),
                HasSubstr("colour picture"));
}

TEST(Heightmap, AVoidIsAHoleAndHeightsAreBigEndianMetres) {
    const Mesh mesh = mesh_from_hgt(bytes_of({"\x01\x00\0\0\0\0\0\0\0\0\0\0\0\0\0\0\x80\x00", 18}), "N59E010.hgt");
    EXPECT_EQ(mesh.triangles.size(), 7);
    EXPECT_EQ(mesh.skipped_triangles, 1);
    EXPECT_EQ(mesh.positions[0].y, 256);
    EXPECT_NEAR(mesh.positions[4].x / mesh.positions[4].z, std::cos(glm::radians(59.5)), 1e-5);
}

} // namespace framelab::terrain
