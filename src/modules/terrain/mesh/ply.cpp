#include "engine/core/error.hpp"
#include "engine/core/text.hpp"
#include "modules/terrain/mesh/mesh_formats.hpp"

#include <algorithm>
#include <array>
#include <cstring>
#include <map>

namespace framelab::terrain {
namespace {

struct PlyType {
    std::size_t size = 0;
    double (*decode)(const char*) = nullptr;
};

template <typename T>
constexpr PlyType ply_type{sizeof(T), [](const char* bytes) {
                               T value{};
                               std::memcpy(&value, bytes, sizeof value);
                               return static_cast<double>(value);
                           }};

PlyType ply_type_named(std::string_view name) {
    static const std::map<std::string_view, PlyType> types{
        {"char", ply_type<std::int8_t>},     {"int8", ply_type<std::int8_t>},     {"uchar", ply_type<std::uint8_t>},
        {"uint8", ply_type<std::uint8_t>},   {"short", ply_type<std::int16_t>},   {"int16", ply_type<std::int16_t>},
        {"ushort", ply_type<std::uint16_t>}, {"uint16", ply_type<std::uint16_t>}, {"int", ply_type<std::int32_t>},
        {"int32", ply_type<std::int32_t>},   {"uint", ply_type<std::uint32_t>},   {"uint32", ply_type<std::uint32_t>},
        {"float", ply_type<float>},          {"float32", ply_type<float>},        {"double", ply_type<double>},
        {"float64", ply_type<double>}};
    if (!types.contains(name)) {
        fail("is a damaged PLY file: its header has the unknown type '{}'", name.substr(0, 20));
    }
    return types.at(name);
}

struct PlyProperty {
    std::optional<PlyType> count; ///< of a list
    PlyType type;
    std::string name;
};

struct PlyElement {
    std::string name;
    std::uint64_t count = 0;
    std::vector<PlyProperty> properties{};
};

class PlyReader {
public:
    explicit PlyReader(std::string_view file) : rest_(without_byte_order_mark(file)) {}

    Polygons read() {
        for (const PlyElement& element : read_header()) {
            for (row_ = 0; row_ < element.count && !element.properties.empty(); ++row_) {
                read_row(element);
            }
        }
        check_nothing_is_left();
        return std::move(polygons_);
    }

private:
    std::vector<PlyElement> read_header() {

        std::vector<PlyElement> elements;
        while (!rest_.empty()) {
            const std::string line = lower(take_line(rest_));
            std::string_view words = line;
            const std::string_view keyword = take_word(words);
            const std::string_view first = take_word(words);
            if (keyword == "end_header") {
                return elements;
            }
            if (keyword == "format") {
                format_ = first;
            } else if (keyword == "element") {
                elements.push_back({std::string(first), whole(parse_number(take_word(words)).value_or(0))});
            } else if (keyword == "property" && !elements.empty() && !rest_.empty()) {
                PlyProperty& property = elements.back().properties.emplace_back();
                property.count = first == "list" ? std::optional(ply_type_named(take_word(words))) : std::nullopt;
                property.type = ply_type_named(first == "list" ? take_word(words) : first);
                property.name = take_word(words);
            }
        }
        fail("is cut off in its PLY header");
    }

    void read_row(const PlyElement& element) {
        glm::dvec3 vertex(NAN);
        for (const PlyProperty& property : element.properties) {
            if (!property.count) {
                const double value = next(property.type, element);
                if (property.name == "x" || property.name == "y" || property.name == "z") {
                    vertex[property.name[0] - 'x'] = value;
                }
                continue;
            }
            list_.clear();
            for (std::uint64_t left = whole(next(*property.count, element)); left > 0; --left) {
                const double value = next(property.type, element);
                list_.push_back(value >= 0 ? static_cast<std::int64_t>(whole(value)) : -1);
            }
            if (property.name.starts_with("vertex_ind") && element.name == "face") {
                polygons_.add_face(list_);
            } else if (property.name.starts_with("vertex_ind") && element.name == "tristrips") {
                add_strips();
            }
        }
        if (element.name == "vertex") {
            polygons_.vertices.push_back(vertex);
        }
    }

    /// Values that the header does not declare have been read as parts of later rows, so some are left over.
    void check_nothing_is_left() {
        // A binary file may end in padding or a line break, but not in a byte for each row.
        const auto is_padding = [](char byte) { return byte == 0 || byte == '\n' || byte == '\r' || byte == ' '; };
        if (format_ == "ascii" ? parse_number(next_word()).has_value()
                               : rest_.size() >= row_ && !std::ranges::all_of(rest_, is_padding)) {
            fail("has more values than its PLY header declares, so its rows cannot be told apart; export it again");
        }
    }

    std::string_view next_word() {
        std::string_view word = take_word(rest_);
        for (; word.starts_with('#') || (word.size() == 7 && lower(word) == "comment"); word = take_word(rest_)) {
            take_line(rest_);
        }
        return word;
    }

    /// −1 ends a strip. Every other triangle is wound the other way, and one that repeats a corner only joins strips.
    void add_strips() {
        for (std::size_t start = 0, i = 0; i < list_.size(); ++i) {
            if (list_[i] < 0) {
                start = i + 1;
            } else if (i >= start + 2 && list_[i] != list_[i - 1] && list_[i] != list_[i - 2] &&
                       list_[i - 1] != list_[i - 2]) {
                const std::size_t odd = (i - start) % 2;
                polygons_.add_face(std::array{list_[i - 2 + odd], list_[i - 1 - odd], list_[i]});
            }
        }
    }

    double next(PlyType type, const PlyElement& element) {
        std::optional<double> value;
        if (format_ == "ascii") {
            value = parse_coordinate(next_word());
        } else if (format_ != "binary_little_endian" && format_ != "binary_big_endian") {
            fail("is a damaged PLY file: its header has the unknown format '{}'", format_.substr(0, 30));
        } else if (std::array<char, 8> bytes{}; rest_.copy(bytes.data(), type.size) == type.size) {
            std::reverse(bytes.data(), bytes.data() + (format_ == "binary_big_endian" ? type.size : 0));
            rest_.remove_prefix(type.size);
            value = type.decode(bytes.data());
        }
        if (!value) {
            fail("is cut off or damaged, in {} {} of {}", element.name, with_commas(row_ + 1),
                 with_commas(element.count));
        }
        return *value;
    }

    static std::uint64_t whole(double number) {
        return number > 0 ? static_cast<std::uint64_t>(std::min(number, 1e15)) : 0;
    }

    std::string_view rest_;
    std::string format_;
    std::uint64_t row_ = 0;
    std::vector<std::int64_t> list_;
    Polygons polygons_;
};

} // namespace

Polygons read_ply(std::string_view file) {
    return PlyReader(file).read();
}

} // namespace framelab::terrain
