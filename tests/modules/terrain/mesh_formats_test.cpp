#include "modules/terrain/mesh/mesh_formats.hpp"
#include "support.hpp"

#include <numbers>

namespace framelab::terrain {
namespace {

using testing::ElementsAre;

/// Each triangle's corners, in order.
std::vector<glm::vec3> corners_of(const Polygons& polygons) {
    const Mesh mesh = polygons.to_mesh().mesh;
    std::vector<glm::vec3> corners;
    for (const Triangle each : mesh.triangles) {
        corners.insert(corners.end(), {mesh.positions[each.x], mesh.positions[each.y], mesh.positions[each.z]});
    }
    return corners;
}

template <typename T>
std::string bytes_in_order(T value, bool big_endian = false) {
    std::string bytes(reinterpret_cast<const char*>(&value), sizeof value);
    return big_endian ? std::string(bytes.rbegin(), bytes.rend()) : bytes;
}

const std::vector<glm::vec3> unit_triangle{{0, 0, 0}, {1, 0, 0}, {0, 0, 1}};

} // namespace

TEST(Obj, EveryWayToWriteAVertexGivesOneVertex) {
    for (const char* line : {"v .5 -.25 1.", " \tv +0.5 -2.5e-1 1 # note", "v 0,5 -0,25 1", "v 0.5 -0.25 1 1 0 0 1",
                             "v 1 -.5 2 2", "v 0.5 \\\r\n-0.25 1\r\n", "V 0.5 -0.25 1"}) {
        EXPECT_THAT(read_obj(line).vertices, ElementsAre(glm::dvec3(0.5, -0.25, 1))) << line;
    }
    EXPECT_TRUE(glm::all(glm::isnan(read_obj("v 1.#QNAN0 -1.#IND00 1.#INF").vertices.at(0))));
    EXPECT_THAT(refusal([] { return read_obj("v 0 0 0\nv 1 2\n"); }), HasSubstr("line 2"));
}

TEST(Obj, EveryWayToWriteAFaceGivesOneFace) {
    const std::string vertices = "v 0 0 0\nv 1 0 0\nv 0 0 1\n";
    for (const char* face : {"f 1 2 3 # 4 no", "F 1/9/9 2//9 3/9", "f -3 -2 -1#", "f\t1 2 \\\n3\nl 1 2\np 1"}) {
        EXPECT_EQ(corners_of(read_obj(vertices + face)), unit_triangle) << face;
    }
    EXPECT_THAT(refusal([&] { return read_obj(vertices + "f 0 1 2"); }), HasSubstr("line 4"));
    EXPECT_THAT(refusal([&] { return read_obj(vertices + "f 1 2 4").to_mesh(); }), HasSubstr("past the last of 3"));
    EXPECT_THAT(refusal([&] { return read_obj(vertices + "f 1 2 -4"); }), HasSubstr("not there"));
}

TEST(Polygons, TheTrianglesOfAnyStarCoverItsAreaOnce) {
    EXPECT_TRUE(rc::check([] {
        const int count = *rc::gen::inRange(4, 30);
        Polygons star;
        std::vector<std::int64_t> corners;
        for (int i = 0; i < count; ++i) {
            const double angle = 2 * std::numbers::pi * i / count;
            star.vertices.push_back(glm::dvec3(std::cos(angle), 0, std::sin(angle)) * (1.0 + *rc::gen::inRange(0, 9)));
            corners.push_back(i);
        }
        star.add_face(corners);
        double area = 0;
        for (int i = 0; i < count; ++i) {
            area += glm::length(glm::cross(star.vertices[i], star.vertices[(i + 1) % count]));
        }
        const std::vector<glm::vec3> cut = corners_of(star);
        for (std::size_t i = 0; i < cut.size(); i += 3) {
            area -= glm::length(glm::cross(cut[i + 1] - cut[i], cut[i + 2] - cut[i]));
        }
        RC_ASSERT(std::ssize(cut) == 3 * (count - 2));
        RC_ASSERT(std::abs(area) < 1e-3);
    }));
}

TEST(Ply, BinaryDataMayStartWithAnyByteAfterAnyElement) {
    for (int first = 0; first < 256; ++first) {
        const bool big = first % 2 == 1;
        std::string file =
            fmt::format("ply\nformat binary_{}_endian 1.0\nelement camera 1\nproperty uchar id\n"
                        "ELEMENT Vertex 3\ncomment end_header\nproperty float x\nproperty short y\n"
                        "property double z\nelement face 1\nproperty list uchar int vertex_index\nend_header\n",
                        big ? "big" : "little") +
            static_cast<char>(first);
        for (const glm::vec3 corner : unit_triangle) {
            file +=
                bytes_in_order(corner.x, big) + bytes_in_order(std::int16_t{0}) + bytes_in_order<double>(corner.z, big);
        }
        file += '\3' + bytes_in_order(0, big) + bytes_in_order(1, big) + bytes_in_order(2, big);
        EXPECT_EQ(corners_of(read_ply(file)), unit_triangle) << first;
    }
}

TEST(Ply, StripsGiveAllTheirTrianglesWoundOneWay) {
    const Mesh mesh =
        read_ply("ply\nformat ascii 1.0\nelement vertex 6\nproperty float x\nproperty float y\nproperty float z\n"
                 "element tristrips 1\nproperty list int int vertex_indices\nend_header\n"
                 "0 0 0\n0 0 1\ncomment here\n1 0 0\n1 0 1\n2 0 0\n2 0 1\n10 0 1 2 3 -1 2 3 4 5 5\n")
            .to_mesh()
            .mesh;
    EXPECT_EQ(mesh.triangles.size(), 4);
    EXPECT_EQ(one_sidedness(mesh.positions, mesh.triangles, 1), 1);
}

TEST(Ply, ValuesThatTheHeaderDoesNotDeclareAreRefused) {
    const auto file = [](const char* format, const std::string& data) {
        return fmt::format(
            "ply\nformat {} 1.0\nelement vertex 3\nproperty uchar x\nproperty uchar y\nproperty uchar z\n"
            "element face 2\nproperty list uchar uchar vertex_indices\nend_header\n{}",
            format, data);
    };
    using namespace std::string_literals;
    for (const std::string& text : {file("ascii", "0 0 0\n1 0 0\n0 1 0\n3 0 1 2 0\n3 2 1 0 0\n"),
                                    file("binary_little_endian", "\0\0\0\1\0\0\0\1\0\3\0\1\2\0\3\2\1\0\0"s)}) {
        EXPECT_THAT(refusal([&] { return read_ply(text); }), HasSubstr("more values than"));
    }
}

TEST(Stl, TextInAnyCaseAndBinaryGiveTheSameTriangle) {
    EXPECT_EQ(
        corners_of(read_stl("SOLID my vertex\r\nFacet Normal 0 1 0\r\nOUTER LOOP\r\nVERTEX 0 0 0\r\nVertex 1 0 0\r\n"
                            "vertex 0 0 1E0\r\nENDLOOP\r\nENDFACET\r\nENDSOLID my vertex")),
        unit_triangle);
    std::string binary = "solid" + std::string(75, ' ') + bytes_in_order(1) + bytes_in_order(glm::vec3(0));
    for (const glm::vec3 corner : unit_triangle) {
        binary += bytes_in_order(corner);
    }
    binary += "  ";
    EXPECT_EQ(corners_of(read_stl(binary)), unit_triangle);
    EXPECT_THAT(refusal([&] { return read_stl(binary + binary.substr(84)); }), HasSubstr("holds more"));
}

TEST(MeshFormats, AFileWithAnyBytesChangedIsReadOrRefused) {
    const std::vector<std::pair<Polygons (*)(std::string_view), std::string>> files{
        {read_obj, grid_obj(2)},
        {read_stl, "solid a\nfacet normal 0 1 0\nouter loop\nvertex 0 0 0\nvertex 1 0 0\nvertex 0 0 "
                   "1\nendloop\nendfacet\nendsolid"},
        {read_ply,
         "ply\nformat ascii 1.0\nelement vertex 3\nproperty float x\nproperty float y\nproperty float z\n"
         "element face 1\nproperty list uchar int vertex_indices\nend_header\n0 0 0\n1 0 0\n0 0 1\n4 0 1 2 1\n"}};
    EXPECT_TRUE(rc::check([&](const std::vector<std::pair<std::uint8_t, char>>& changes) {
        auto [read, file] = files[*rc::gen::inRange<std::size_t>(0, files.size())];
        for (const auto& [at, byte] : std::span(changes).first(std::min<std::size_t>(changes.size(), 3))) {
            file[at % file.size()] = byte;
        }
        try {
            const Mesh mesh = read(file).to_mesh().mesh;
            for (const Triangle each : mesh.triangles) {
                RC_ASSERT(std::max({each.x, each.y, each.z}) < mesh.positions.size());
            }
        } catch (const Error&) {
            RC_SUCCEED("refused");
        }
    }));
}

} // namespace framelab::terrain
