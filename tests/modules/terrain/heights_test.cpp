#include "modules/terrain/mesh/import.hpp"
#include "support.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <tiffio.h>
#include <xtiffio.h>

#include <cfloat>

namespace framelab::terrain {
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

std::vector<std::string> notes_on(const Path& path) {
    Progress progress;
    return import_mesh(path, {}, progress).notes;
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
    TIFF* tiff = XTIFFOpen(name, "w");
    add_tag(tiff, TIFFTAG_GEOPIXELSCALE, TIFF_DOUBLE, geo.cell_size);
    add_tag(tiff, TIFFTAG_GEOTIEPOINTS, TIFF_DOUBLE, geo.tie_point);
    add_tag(tiff, TIFFTAG_GEOKEYDIRECTORY, TIFF_SHORT, geo.keys);
    add_tag(tiff, TIFFTAG_GEOTRANSMATRIX, TIFF_DOUBLE, geo.transformation);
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
    XTIFFClose(tiff);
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
        EXPECT_THAT(notes_on(name), testing::IsEmpty()) << name;
    }
}

TEST_F(Heights, AProjectedCellIsMeasuredOnTheGround) {
    const auto far_corner = [](double cell, glm::dvec2 place, std::vector<std::uint16_t> keys,
                               std::string metadata = {}) {
        keys.insert(keys.begin(), {1, 1, 0, static_cast<std::uint16_t>(keys.size() / 4 + 1), 1024, 0, 1, 1});
        write_tiff<float>("geo.tif", SAMPLEFORMAT_IEEEFP, {0, 0, 0, 100},
                          {.cell_size = {cell, cell, 0},
                           .tie_point = {0, 0, 0, place.x, place.y, 0},
                           .keys = keys,
                           .metadata = std::move(metadata)});
        return imported_from("geo.tif").positions.at(3);
    };
    const auto is_near = [](glm::vec3 wanted) {
        return testing::Truly(
            [=](glm::vec3 found) { return glm::distance(found, wanted) < 0.01F * glm::length(wanted); });
    };
    // Mercator's northing at 60° is R ln tan 75°, and its scale there is 2.
    const glm::dvec2 oslo(1e6, 6378137 * std::log(std::tan(glm::radians(75.0))));
    EXPECT_THAT(far_corner(600, oslo, {3072, 0, 1, 3857}), is_near({300, 100, 300}));
    // An equal-area cylinder that is true at 30° is too wide by 1 / cos 30° at the equator, and as much too low.
    EXPECT_THAT(far_corner(100, {0, 0}, {3072, 0, 1, 6933}), is_near({115.47, 100, 86.6}));
    const glm::dvec2 in_utm(5e5, 4e6);
    EXPECT_EQ(far_corner(30, in_utm, {3072, 0, 1, 32611}), glm::vec3(30, 100, 30));
    // California's zone 3 is in feet, and so are heights of the vertical system 6360.
    EXPECT_THAT(far_corner(100, {6e6, 2e6}, {3072, 0, 1, 2227, 4096, 0, 1, 5703}), is_near({30.48, 100, 30.48}));
    EXPECT_THAT(far_corner(30, in_utm, {3072, 0, 1, 32611, 4096, 0, 1, 6360}), is_near({30, 30.48, 30}));
    EXPECT_THAT(
        far_corner(30, in_utm, {3072, 0, 1, 32611}, R"(<Item name="UNITTYPE" sample="0" role="unittype">ft</Item>)"),
        is_near({30, 30.48, 30}));
    EXPECT_THAT(refusal([&] { return far_corner(30, in_utm, {}, R"(<Item role="unittype">fathom</Item>)"); }),
                HasSubstr("fathom"));
    EXPECT_THAT(refusal([&] { return far_corner(30, in_utm, {3072, 0, 1, 1234}); }), HasSubstr("gdalwarp"));
}

TEST_F(Heights, ATiffWhosePlaceIsInAnotherFileIsRefused) {
    write_tiff<float>("plain.tif", SAMPLEFORMAT_IEEEFP, {0, 0, 0, 9});
    write_file("plain.tfw", "30\n0\n0\n-30\n0\n0\n");
    EXPECT_THAT(refusal([] { return imported_from("plain.tif"); }), HasSubstr("plain.tfw"));
}

TEST_F(Heights, UnsignedOnesOnAMapAreMetres) {
    write_tiff<std::uint16_t>("unsigned.tif", SAMPLEFORMAT_UINT, {0, 0, 0, 9}, {.cell_size = {30, 20, 0}});
    EXPECT_EQ(imported_from("unsigned.tif").positions.at(3), glm::vec3(30, 9, 20));
}

TEST_F(Heights, AMapInFeetThatGivesNoUnitForItsHeightsIsRefused) {
    write_tiff<float>("feet.tif", SAMPLEFORMAT_IEEEFP, {0, 0, 0, 1250},
                      {.cell_size = {3, 3, 0}, .keys = {1, 1, 0, 1, 3076, 0, 1, 9002}});
    EXPECT_THAT(refusal([] { return imported_from("feet.tif"); }), HasSubstr("gdal_edit.py -units ft"));
}

TEST_F(Heights, ARawFileIsReadInEitherByteOrderButOnlyWithSixteenBits) {
    write_file("little.r16", "\x10\1\x90\1\xf0\1\x30\2");
    write_file("big.r16", "\1\x10\1\x90\1\xf0\2\x30");
    EXPECT_THAT(notes_on("little.r16"), testing::IsEmpty());
    EXPECT_EQ(imported_from("big.r16").positions, imported_from("little.r16").positions);
    write_file("bytes.raw", std::string(81, '\0'));
    EXPECT_THAT(refusal([] { return imported_from("bytes.raw"); }), HasSubstr("8-bit"));
}

TEST_F(Heights, AnUntaggedVoidIsAHoleUnlessTheGroundIsThatDeep) {
    for (const std::int16_t mark : std::array<std::int16_t, 3>{-32768, -32767, -9999}) {
        write_tiff<std::int16_t>("void.tif", SAMPLEFORMAT_INT, {5, 5, 5, mark});
        EXPECT_EQ(imported_from("void.tif").skipped_triangles, 1) << mark;
    }
    write_tiff<std::int16_t>("trench.tif", SAMPLEFORMAT_INT, {-9900, -9950, -9950, -9999});
    EXPECT_EQ(imported_from("trench.tif").skipped_triangles, 0);
}

TEST_F(Heights, ATilesPlaceMayStandAnywhereInItsName) {
    for (const char* name : {"N60E010.hgt", "srtm_n60e010.v3.HGT", "S61_W010.hgt", "tile.hgt"}) {
        write_file(name, std::string("\0\1\0\2\0\3\0\4", 8));
    }
    EXPECT_EQ(imported_from("srtm_n60e010.v3.HGT").positions, imported_from("N60E010.hgt").positions);
    EXPECT_EQ(imported_from("S61_W010.hgt").positions, imported_from("N60E010.hgt").positions);
    EXPECT_THAT(refusal([] { return imported_from("tile.hgt"); }), HasSubstr("N44W072"));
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
    for (const char* name : {"tiles/N60E010.hgt", "tiles/N10E010.hgt"}) {
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name);
        archive_entry_set_filetype(entry, AE_IFREG);
        archive_write_header(zip, entry);
        archive_write_data(zip, heights.data(), heights.size());
        archive_entry_free(entry);
    }
    archive_write_free(zip);
    EXPECT_EQ(imported_from("download.zip").positions, imported_from("N60E010.hgt").positions);
    EXPECT_THAT(notes_on("download.zip"), testing::ElementsAre(HasSubstr("2 tiles, and only the first, N60E010.hgt")));
}

TEST_F(Heights, TextInARawFileIsTrianglesAndAnEsriGridIsExplained) {
    write_file("text.raw", "0 0 0 1 0 0 0 0 1\n0 1 0 1 1 0 0 1 1\n");
    write_file("grid.asc", "NCOLS 2\nNROWS 2\n");
    EXPECT_EQ(imported_from("text.raw").triangles.size(), 2);
    EXPECT_THAT(refusal([] { return imported_from("grid.asc"); }), HasSubstr("GeoTIFF"));
}

} // namespace framelab::terrain
