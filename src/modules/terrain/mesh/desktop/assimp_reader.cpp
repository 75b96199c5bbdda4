#include "modules/terrain/mesh/desktop/assimp_reader.hpp"

#include "engine/core/error.hpp"
#include "engine/core/json.hpp"
#include "engine/core/text.hpp"
#include "modules/terrain/mesh/polygons.hpp"

#include <assimp/DefaultIOSystem.h>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <nlohmann/json.hpp>

#include <algorithm>
#include <array>
#include <bit>
#include <set>
#include <sstream>

namespace framelab::terrain {
namespace {

/// Hands Assimp the source from memory, and notes the other files that it opens.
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
                opened_.insert(
                    std::filesystem::absolute(name).lexically_relative(source_.parent_path()).generic_string());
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

Polygons flatten_scene(const aiScene& scene) {
    std::vector<Instance> instances;
    std::uint64_t faces = 0;
    gather_instances(scene, *scene.mRootNode, glm::dmat4(1), instances, faces);
    Polygons polygons;
    std::uint64_t coarse_faces = 0;
    for (const auto& [mesh, transform] : instances) {
        const auto local = [vertices = mesh->mVertices](unsigned i) {
            return glm::dvec3(vertices[i].x, vertices[i].y, vertices[i].z);
        };
        const std::int64_t first = std::ssize(polygons.vertices);
        for (unsigned i = 0; i < mesh->mNumVertices; ++i) {
            polygons.vertices.emplace_back(transform * glm::dvec4(local(i), 1));
        }
        for (const aiFace& face : std::span(mesh->mFaces, mesh->mNumFaces)) {
            if (face.mNumIndices != 3) {
                continue;
            }
            const Triangle corners(face.mIndices[0], face.mIndices[1], face.mIndices[2]);
            if (std::max({corners.x, corners.y, corners.z}) >= mesh->mNumVertices) {
                fail("is damaged: a face names a vertex past the last of {}", mesh->mNumVertices);
            }
            polygons.add_face(std::array{first + corners.x, first + corners.y, first + corners.z});
            const glm::dvec3 place = local(corners.x);
            const double size = glm::distance(place, local(corners.y)) + glm::distance(place, local(corners.z));
            coarse_faces += glm::length(place) > 1000 && size < 20 * float_spacing(place) ? 1 : 0;
        }
    }
    if (2 * coarse_faces > faces) {
        fail("lies so far from the origin that 32-bit floats, in which this format is read, lose its shape; export it "
             "with an offset, or as OBJ or PLY");
    }
    return polygons;
}

/// Assimp passes over a required extension that it does not know, and reads the geometry wrongly.
void check_gltf_extensions(std::string_view text) {
    const Json json = Json::parse(
        text,
        [](int depth, Json::parse_event_t event, Json& parsed) {
            return depth != 1 || event != Json::parse_event_t::key || parsed == "extensionsRequired" ||
                   parsed == "extensionsUsed";
        },
        false);
    const auto listed = [&](const char* key) { return json.is_object() ? json.value(key, Json()) : Json(); };
    // This one is optional by the standard, and yet holds all instances but one.
    if (const Json used = listed("extensionsUsed");
        std::find(used.begin(), used.end(), "EXT_mesh_gpu_instancing") != used.end()) {
        fail("uses the glTF extension EXT_mesh_gpu_instancing, which is not applied; export it without that");
    }
    for (const Json& required : listed("extensionsRequired")) {
        const std::string name = required.is_string() ? required.get<std::string>() : "";
        const auto has = [&](std::string_view part) { return name.find(part) != std::string::npos; };
        const bool is_about_looks = has("_materials_") || has("_texture_") || has("_lights_") || has("_technique");
        if (!is_about_looks && name != "KHR_draco_mesh_compression" && name != "KHR_binary_glTF") {
            fail("requires the glTF extension {}, which is not applied; export it without that", name);
        }
    }
}

void check_glb(std::string_view file) {
    struct {
        std::uint32_t magic, version, length, json_length, json_type;
    } header{};
    if (file.copy(reinterpret_cast<char*>(&header), sizeof header) < sizeof header || header.length > file.size()) {
        fail("is cut off: it is shorter than its header says");
    }
    check_gltf_extensions(file.substr(sizeof header, header.json_length));
}

/// Assimp reports success on an OFF file that is cut off.
void check_off(std::string_view file) {
    std::istringstream lines{std::string(file.substr(file.find("OFF") + 3))};
    std::uint64_t vertices = 0;
    std::uint64_t faces = 0;
    std::uint64_t rows = 0;
    for (std::string line; std::getline(lines, line);) {
        if (!trim(line).empty() && !trim(line).starts_with('#') && rows++ == 0) {
            std::istringstream(line) >> vertices >> faces;
        }
    }
    if (rows <= vertices + faces) {
        fail("is cut off: it promises {} vertices and {} faces", with_commas(vertices), with_commas(faces));
    }
}

} // namespace

ImportedMesh read_with_assimp(const Path& path) {
    const InputFile file(path);
    const std::string_view content = without_byte_order_mark(file.text());
    if (content.starts_with("glTF")) {
        check_glb(content);
    } else if (trim(content.substr(0, 100)).starts_with('{')) {
        check_gltf_extensions(content);
    } else if (content.starts_with("OFF")) {
        check_off(content);
    }
    const Path source = std::filesystem::absolute(path);
    std::set<std::string> opened;
    Assimp::Importer importer;
    importer.SetIOHandler(new SourceFiles(source, content, opened)); // The importer owns it.
    // Or a scene with no mesh is given one, made of its nodes.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    const aiScene* scene = importer.ReadFile(source.string(), aiProcess_Triangulate);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        fail("is no mesh with triangles that Assimp can read ({}); export a mesh as glTF or OBJ, or convert a "
             "heightmap with `gdal_translate IN OUT.tif`",
             importer.GetErrorString());
    }
    ImportedMesh result = flatten_scene(*scene).to_mesh();
    result.referenced_files = {opened.begin(), opened.end()};
    return result;
}

} // namespace framelab::terrain
