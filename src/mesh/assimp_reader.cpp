#include "mesh/assimp_reader.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "mesh/obj_text.hpp"
#include "mesh/truncation.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <meshoptimizer.h>

#include <algorithm>
#include <array>
#include <bit>
#include <set>

namespace framelab {
namespace {

/// Hands Assimp the source as we cleaned it, and notes the other files that it opens.
class SourceFiles final : public Assimp::DefaultIOSystem {
public:
    SourceFiles(Path source, std::string_view content, std::set<std::string>& opened)
        : source_(std::move(source)), content_(content), opened_(opened) {}

    Assimp::IOStream* Open(const char* file, const char* mode) override {
        if (source_ == file) {
            return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(content_.data()), content_.size());
        }
        // glTF names files by URI, which Assimp 5.2 does not decode.
        for (const std::string& name : {std::string(file), percent_decoded(file)}) {
            if (std::error_code missing; std::filesystem::is_regular_file(name, missing)) {
                opened_.insert(std::filesystem::absolute(name).lexically_relative(source_.parent_path()));
                return DefaultIOSystem::Open(name.c_str(), mode);
            }
        }
        return nullptr;
    }

private:
    Path source_;
    std::string_view content_;
    std::set<std::string>& opened_;
};

/// Makes a mesh of triangles that are given as three corners each, in which equal positions share an index.
void weld(const std::vector<glm::vec3>& corners, Mesh& mesh) {
    if (corners.empty()) {
        return;
    }
    mesh.triangles.resize(corners.size() / 3);
    unsigned* indices = &mesh.triangles.front().x;
    mesh.positions.resize(meshopt_generateVertexRemap(indices, nullptr, corners.size(), corners.data(), corners.size(),
                                                      sizeof(glm::vec3)));
    meshopt_remapVertexBuffer(mesh.positions.data(), corners.data(), corners.size(), sizeof(glm::vec3), indices);
}

struct Instance {
    const aiMesh* mesh;
    glm::dmat4 transform;
};

void gather_instances(const aiScene& scene, const aiNode& node, glm::dmat4 transform, std::vector<Instance>& instances,
                      std::uint64_t& faces) {
    const aiMatrix4x4& m = node.mTransformation;
    transform *=
        glm::dmat4(m.a1, m.b1, m.c1, m.d1, m.a2, m.b2, m.c2, m.d2, m.a3, m.b3, m.c3, m.d3, m.a4, m.b4, m.c4, m.d4);
    for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
        instances.push_back({scene.mMeshes[index], transform});
        check_triangle_count(faces += scene.mMeshes[index]->mNumFaces);
    }
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        gather_instances(scene, *child, transform, instances, faces);
    }
}

Mesh flatten_scene(const aiScene& scene) {
    std::vector<Instance> instances;
    std::uint64_t faces = 0;
    gather_instances(scene, *scene.mRootNode, glm::dmat4(1), instances, faces);
    Mesh mesh;
    std::vector<glm::vec3> all_corners;
    all_corners.reserve(3 * faces);
    for (const Instance& instance : instances) {
        for (const aiFace& face : std::span(instance.mesh->mFaces, instance.mesh->mNumFaces)) {
            if (face.mNumIndices != 3) {
                continue;
            }
            std::array<glm::vec3, 3> corners{};
            bool finite = true;
            for (std::size_t i = 0; i < 3; ++i) {
                if (face.mIndices[i] >= instance.mesh->mNumVertices) {
                    fail("is damaged: a face names vertex {} of {}", face.mIndices[i], instance.mesh->mNumVertices);
                }
                const aiVector3D& vertex = instance.mesh->mVertices[face.mIndices[i]];
                corners[i] = instance.transform * glm::dvec4(vertex.x, vertex.y, vertex.z, 1);
                corners[i] += 0.0F; // Welding goes by bits, and this turns −0 into 0.
                finite = finite && !glm::any(glm::isnan(corners[i])) && !glm::any(glm::isinf(corners[i]));
            }
            if (finite) {
                all_corners.insert(all_corners.end(), corners.begin(), corners.end());
            } else {
                ++mesh.skipped_triangles;
            }
        }
    }
    weld(all_corners, mesh);
    return mesh;
}

/// Compares a float's step where a typical triangle lies with that triangle's size.
std::vector<std::string> precision_warnings(const Mesh& mesh) {
    std::vector<float> reaches;
    std::vector<float> edges;
    for (std::size_t i = 0; i < mesh.triangles.size(); i += mesh.triangles.size() / 1000 + 1) {
        Bounds box;
        for (int corner = 0; corner < 3; ++corner) {
            box.include(mesh.positions[mesh.triangles[i][corner]]);
        }
        const glm::vec3 reach = glm::abs(box.low);
        reaches.push_back(std::max({reach.x, reach.y, reach.z}));
        edges.push_back(glm::length(box.high - box.low));
    }
    if (reaches.empty()) {
        return {};
    }
    std::sort(reaches.begin(), reaches.end());
    std::sort(edges.begin(), edges.end());
    const float reach = reaches[reaches.size() / 2];
    const float step = std::nextafter(reach, INFINITY) - reach;
    if (reach < 1e5F && (reach < 100 || step < edges[edges.size() / 2] / 100)) {
        return {};
    }
    return {fmt::format(
        "precision is lost: coordinates near {:.0f} are read as 32-bit floats, which round away detail finer than "
        "{:.3g} units; subtract an offset when exporting, so that the mesh lies near the origin",
        reach, step)};
}

} // namespace

ImportedMesh read_with_assimp(const Path& path) {
    const InputFile file(path);
    // Assimp 5.2 takes a BOM for part of the first line, and loses that vertex.
    std::string_view content = without_byte_order_mark(file.text());
    if (content.starts_with("\xff\xfe") || content.starts_with("\xfe\xff")) {
        fail("is saved as UTF-16; save it as UTF-8");
    }
    const std::string cleaned = extension_of(path) == ".obj" ? plain_obj(content) : "";
    content = cleaned.empty() ? promised_part(content, extension_of(path)) : cleaned;

    const Path source = std::filesystem::absolute(path);
    std::set<std::string> opened;
    Assimp::Importer importer;
    importer.SetIOHandler(new SourceFiles(source, content, opened)); // The importer owns it.
    // Or a scene with no mesh is given one, made of its nodes.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFile(source.string(), aiProcess_Triangulate);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        fail("is no mesh with triangles that Assimp can read: {}", importer.GetErrorString());
    }
    ImportedMesh result{flatten_scene(*scene), {opened.begin(), opened.end()}, {}};
    result.warnings = precision_warnings(result.mesh);
    return result;
}

} // namespace framelab
