#include "mesh/import.hpp"
#include "mesh/obj_text.hpp"
#include "support.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <tiffio.h>

#include <cfloat>

namespace framelab {
namespace {

Mesh imported_from(const Path& path) {
    Progress progress;
    return import_mesh(path, {}, progress).mesh;
}

/// What GeoTIFF adds, and GDAL's no-data value.
struct GeoTags {
    std::vector<double> cell_size{};
    std::vector<double> tie_point{};
    std::vector<std::uint16_t> keys{};
    std::string no_data{};
    std::vector<double> transformation{};
    std::string metadata{};
};

std::vector<std::string> warnings_on(const Path& path) {
    Progress progress;
    return import_mesh(path, {}, progress).warnings;
}

template <typename Values>
void add_tag(TIFF* tiff, ttag_t tag, TIFFDataType type, const Values& values) {
    static std::string name = "unregistered";
    const TIFFFieldInfo field{tag, TIFF_VARIABLE2, TIFF_VARIABLE2, type, FIELD_CUSTOM, 1, 1, name.data()};
    if (!values.empty()) {
        TIFFMergeFieldInfo(tiff, &field, 1);
        TIFFSetField(tiff, tag, static_cast<std::uint32_t>(values.size()), values.data());
    }
}

template <typename T>
void write_tiff(const char* name, int format, std::array<T, 4> samples, const GeoTags& geo = {}) {
    TIFF* tiff = TIFFOpen(name, "w");
    add_tag(tiff, 33550, TIFF_DOUBLE, geo.cell_size);
    add_tag(tiff, 33922, TIFF_DOUBLE, geo.tie_point);
    add_tag(tiff, 34735, TIFF_SHORT, geo.keys);
    add_tag(tiff, 34264, TIFF_DOUBLE, geo.transformation);
    add_tag(tiff, 42112, TIFF_ASCII, geo.metadata.empty() ? "" : geo.metadata + '\0');
    add_tag(tiff, 42113, TIFF_ASCII, geo.no_data.empty() ? "" : geo.no_data + '\0');
    for (const auto& [tag, value] :
         std::vector<std::pair<ttag_t, int>>{{TIFFTAG_IMAGEWIDTH, 2},
                                             {TIFFTAG_IMAGELENGTH, 2},
                                             {TIFFTAG_BITSPERSAMPLE, 8 * sizeof(T)},
                                             {TIFFTAG_SAMPLEFORMAT, format},
                                             {TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK}}) {
        TIFFSetField(tiff, tag, value);
    }
    TIFFWriteEncodedStrip(tiff, 0, samples.data(), sizeof samples);
    TIFFClose(tiff);
}

} // namespace

using Heights = InFolder;

TEST_F(Heights, UnsignedOnesSpanFifteenPercentAndSignedOnesAreMetres) {
    write_file("map.r16", std::string("\0\0\0\0\0\0\xff\xff", 8));
    write_tiff<std::uint8_t>("bytes.tif", SAMPLEFORMAT_UINT, {0, 0, 0, 255});
    write_tiff<std::int16_t>("metres.tif", SAMPLEFORMAT_INT, {0, 0, 0, -40});
    EXPECT_FLOAT_EQ(imported_from("map.r16").positions.at(3).y, 0.3F);
    EXPECT_EQ(imported_from("bytes.tif").positions, imported_from("map.r16").positions);
    EXPECT_EQ(imported_from("metres.tif").positions.at(3).y, -40);
}

TEST_F(Heights, AGeoTiffGivesItsCellsInMetresOrDegrees) {
    const auto cell_of = [](const GeoTags& geo) {
        write_tiff<float>("geo.tif", SAMPLEFORMAT_IEEEFP, {0, 0, 0, 0}, geo);
        const Mesh mesh = imported_from("geo.tif");
        return mesh.positions.at(3) - mesh.positions.at(0);
    };
    EXPECT_EQ(cell_of({}), glm::vec3(1, 0, 1));
    EXPECT_EQ(cell_of({.cell_size = {30, 20, 0}, .keys = {1, 1, 0, 1, 1024, 0, 1, 1}}), glm::vec3(30, 0, 20));
    // At 60° north, a degree of longitude is half as long as one of latitude.
    const glm::vec3 cell =
        cell_of({.cell_size = {1, 1, 0}, .tie_point = {0, 0, 0, 10, 61, 0}, .keys = {1, 1, 0, 1, 1024, 0, 1, 2}});
    EXPECT_NEAR(cell.z, 111'200, 200);
    EXPECT_FLOAT_EQ(cell.x, cell.z / 2);
}

TEST_F(Heights, AGeoTiffGivesOneGroundHoweverItIsStored) {
    write_tiff<float>("plain.tif", SAMPLEFORMAT_IEEEFP, {0, 0, 0, 381}, {.cell_size = {381, 762, 0}});
    write_tiff<float>("south-up.tif", SAMPLEFORMAT_IEEEFP, {0, 381, 0, 0},
                      {.transformation = {381, 0, 0, 0, 0, 762, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1}});
    write_tiff<std::int16_t>(
        "scaled.tif", SAMPLEFORMAT_INT, {0, 0, 0, 1524},
        {.cell_size = {381, 762, 0}, .metadata = R"(<Item name="SCALE" sample="0" role="scale">0.25</Item>)"});
    write_tiff<float>("feet.tif", SAMPLEFORMAT_IEEEFP, {0, 0, 0, 1250},
                      {.cell_size = {1250, 2500, 0}, .keys = {1, 1, 0, 2, 3076, 0, 1, 9002, 4099, 0, 1, 9002}});
    for (const char* name : {"south-up.tif", "scaled.tif", "feet.tif"}) {
        EXPECT_EQ(imported_from(name).positions, imported_from("plain.tif").positions) << name;
        EXPECT_THAT(warnings_on(name), testing::IsEmpty()) << name;
    }
}

TEST_F(Heights, WhatIsProbablyMisreadGetsANote) {
    write_tiff<std::uint16_t>("unsigned.tif", SAMPLEFORMAT_UINT, {0, 0, 0, 9}, {.cell_size = {30, 20, 0}});
    write_tiff<float>("feet.tif", SAMPLEFORMAT_IEEEFP, {0, 0, 0, 9},
                      {.cell_size = {3, 3, 0}, .keys = {1, 1, 0, 1, 3076, 0, 1, 9003}});
    write_file("little.r16", "\x10\1\x90\1\xf0\1\x30\2");
    write_file("big.r16", "\1\x10\1\x90\1\xf0\2\x30");
    write_file("wall.obj", "v 0 0 0\nv 9 0 1\nv 0 9 0\nf 1 2 3\n");
    EXPECT_THAT(warnings_on("little.r16"), testing::IsEmpty());
    for (const auto& [name, advice] : {std::pair("unsigned.tif", "Float32"),
                                       {"feet.tif", "--height-scale"},
                                       {"big.r16", "big-endian"},
                                       {"wall.obj", "--up z"}}) {
        EXPECT_THAT(warnings_on(name), testing::ElementsAre(HasSubstr(advice)));
    }
    write_file("bytes.raw", std::string(81, '\0'));
    EXPECT_THAT(refusal([] { return imported_from("bytes.raw"); }), HasSubstr("8-bit"));
}

TEST_F(Heights, AGeoTiffsNoDataValueIsAHole) {
    for (const auto& [text, value] : std::vector<std::pair<std::string, float>>{
             {"-9999", -9999}, {"0", 0}, {"nan", NAN}, {"-3.4028234663852886e+38", -FLT_MAX}}) {
        write_tiff<float>("hole.tif", SAMPLEFORMAT_IEEEFP, {5, 5, 5, value}, {.no_data = text});
        const Mesh mesh = imported_from("hole.tif");
        EXPECT_EQ(mesh.triangles.size(), 1) << text;
        EXPECT_EQ(mesh.skipped_triangles, 1) << text;
    }
}

TEST_F(Heights, AZippedTileTakesItsLatitudeFromTheNameInside) {
    const std::string heights("\0\1\0\2\0\3\0\4", 8);
    write_file("N60E010.hgt", heights);
    archive* zip = archive_write_new();
    archive_write_set_format_zip(zip);
    archive_write_open_filename(zip, "download.zip");
    archive_entry* entry = archive_entry_new();
    archive_entry_set_pathname(entry, "tiles/N60E010.hgt");
    archive_entry_set_filetype(entry, AE_IFREG);
    archive_write_header(zip, entry);
    archive_write_data(zip, heights.data(), heights.size());
    archive_entry_free(entry);
    archive_write_free(zip);
    EXPECT_EQ(imported_from("download.zip").positions, imported_from("N60E010.hgt").positions);
}

TEST_F(Heights, TextInARawFileIsTrianglesAndAnEsriGridIsExplained) {
    write_file("text.raw", "0 0 0 1 0 0 0 0 1\n0 1 0 1 1 0 0 1 1\n");
    write_file("grid.asc", "NCOLS 2\nNROWS 2\n");
    EXPECT_EQ(imported_from("text.raw").triangles.size(), 2);
    EXPECT_THAT(refusal([] { return imported_from("grid.asc"); }), HasSubstr("GeoTIFF"));
}

TEST(ObjText, EveryWayToWriteAVertexGivesOneVertex) {
    for (const char* line : {"v .5 -.25 1.", " \tv +0.5 -2.5e-1 1 # note", "v 0,5 -0,25 1", "v 0.5 -0.25 1 1 0 0 1",
                             "v 1 -.5 2 2", "v 0.5 \\\r\n-0.25 1\r\n"}) {
        EXPECT_EQ(plain_obj(line), "v 0.5 -0.25 1\n") << line;
    }
    EXPECT_EQ(plain_obj("v 1.#QNAN0 -1.#IND00 1.#INF"), "v nan nan nan\n");
    EXPECT_THAT(refusal([] { return plain_obj("v 0 0 0\nv 1 2\n"); }), HasSubstr("line 2"));
}

} // namespace framelab
