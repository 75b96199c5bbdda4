#include "mesh/truncation.hpp"

#include "core/error.hpp"
#include "core/text.hpp"

#include <algorithm>
#include <map>
#include <sstream>

namespace framelab {
namespace {

std::uint64_t unsigned_at(std::string_view bytes, std::size_t size, bool big_endian = false) {
    std::uint64_t value = 0;
    for (std::size_t i = 0; i < size; ++i) {
        value = value * 256 + static_cast<std::uint8_t>(bytes[big_endian ? i : size - 1 - i]);
    }
    return value;
}

struct PlyProperty {
    std::size_t count_size = 0; ///< zero unless it is a list
    std::size_t size = 0;
};

struct PlyElement {
    std::string name;
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties;
};

std::size_t ply_type_size(std::istream& words, std::string type = {}) {
    static const std::map<std::string, std::size_t> sizes{{"char", 1},  {"uchar", 1},   {"int8", 1},   {"uint8", 1},
                                                          {"short", 2}, {"ushort", 2},  {"int16", 2},  {"uint16", 2},
                                                          {"int", 4},   {"uint", 4},    {"int32", 4},  {"uint32", 4},
                                                          {"float", 4}, {"float32", 4}, {"double", 8}, {"float64", 8}};
    if (type.empty()) {
        words >> type;
    }
    if (!sizes.contains(type)) {
        fail("is a damaged PLY file: its header has the unknown type '{}'", type.substr(0, 20));
    }
    return sizes.at(type);
}

/// Steps through a PLY file's values.
class PlyBody {
public:
    PlyBody(std::string_view rest, const std::string& format)
        : rest_(rest), text_(format == "ascii"), big_endian_(format == "binary_big_endian") {}

    /// False where the file ends first.
    [[nodiscard]] bool skip(const PlyProperty& property) {
        std::uint64_t count = 1;
        if (property.count_size != 0) {
            const std::string_view value = next(property.count_size);
            if (value.empty()) {
                return false;
            }
            count = text_ ? static_cast<std::uint64_t>(std::clamp(parse_number(value).value_or(0), 0.0, 1e15))
                          : unsigned_at(value, value.size(), big_endian_);
        }
        for (; count > 0 && !next(property.size).empty(); --count) {
        }
        return count == 0;
    }

private:
    std::string_view next(std::size_t size) {
        if (text_) {
            rest_.remove_prefix(std::min(rest_.find_first_not_of(" \t\r\n"), rest_.size()));
            size = std::min(rest_.find_first_of(" \t\r\n"), rest_.size());
        }
        const std::string_view value = size <= rest_.size() ? rest_.substr(0, size) : "";
        rest_.remove_prefix(value.size());
        return value;
    }

    std::string_view rest_;
    bool text_;
    bool big_endian_;
};

void check_ply(std::string_view file) {
    const std::size_t header_end = file.find('\n', file.find("end_header"));
    if (header_end == std::string_view::npos) {
        fail("is cut off in its PLY header");
    }
    std::string format;
    std::vector<PlyElement> elements;
    for (const std::string& line : split(file.substr(0, header_end), '\n')) {
        std::istringstream words(line);
        std::string keyword;
        std::string first;
        words >> keyword >> first;
        if (keyword == "format") {
            format = first;
        } else if (keyword == "element") {
            words >> elements.emplace_back(PlyElement{first, 0, {}}).count;
        } else if (keyword == "property" && !elements.empty()) {
            const std::size_t count_size = first == "list" ? ply_type_size(words) : 0;
            elements.back().properties.push_back({count_size, ply_type_size(words, first == "list" ? "" : first)});
        }
    }
    PlyBody body(file.substr(header_end + 1), format);
    for (const PlyElement& element : elements) {
        for (std::uint64_t i = 0; i < element.count && !element.properties.empty(); ++i) {
            for (const PlyProperty& property : element.properties) {
                if (!body.skip(property)) {
                    fail("is cut off: it ends in {} {} of {}", element.name, with_commas(i + 1),
                         with_commas(element.count));
                }
            }
        }
    }
}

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

std::string_view stl_part(std::string_view file) {
    constexpr std::size_t header = 84;
    constexpr std::size_t facet = 50;
    const std::uint64_t promised = file.size() < header ? 0 : unsigned_at(file.substr(80), 4);
    if (file.size() == header + facet * promised) {
        return file;
    }
    if (lower(trim(file).substr(0, 5)) == "solid" && file.substr(0, 512).find('\0') == std::string_view::npos) {
        if (lower(file.substr(file.size() - std::min<std::size_t>(file.size(), 512))).find("endsolid") ==
            std::string::npos) {
            fail("is cut off: it has no 'endsolid'");
        }
        return file;
    }
    if (file.size() < header + facet * promised) {
        fail("is cut off: it promises {} triangles in {} bytes", with_commas(promised), with_commas(file.size()));
    }
    return file.substr(0, header + facet * promised);
}

} // namespace

std::string_view promised_part(std::string_view file, std::string_view extension) {
    if (lower(file.substr(0, 3)) == "ply") {
        check_ply(file);
    } else if (extension == ".stl") {
        return stl_part(file);
    } else if (file.starts_with("OFF")) {
        check_off(file);
    } else if (file.starts_with("glTF") && (file.size() < 12 || unsigned_at(file.substr(8), 4) > file.size())) {
        fail("is cut off: it is shorter than its header says");
    }
    return file;
}

} // namespace framelab
