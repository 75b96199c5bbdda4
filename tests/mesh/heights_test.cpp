#include "mesh/import.hpp"
#include "mesh/obj_text.hpp"
#include "support.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <tiffio.h>

namespace framelab {
namespace {

Mesh imported_from(const Path& path) {
    Progress progress;
    return import_mesh(path, {}, progress).mesh;
}

template <typename T>
void write_tiff(const char* name, int format, std::array<T, 4> samples) {
    TIFF* tiff = TIFFOpen(name, "w");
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

TEST(Heights, UnsignedOnesSpanFifteenPercentAndSignedOnesAreMetres) {
    write_file("map.r16", std::string("\0\0\0\0\0\0\xff\xff", 8));
    write_tiff<std::uint8_t>("bytes.tif", SAMPLEFORMAT_UINT, {0, 0, 0, 255});
    write_tiff<std::int16_t>("metres.tif", SAMPLEFORMAT_INT, {0, 0, 0, -40});
    EXPECT_FLOAT_EQ(imported_from("map.r16").positions.at(3).y, 0.3F);
    EXPECT_EQ(imported_from("bytes.tif").positions, imported_from("map.r16").positions);
    EXPECT_EQ(imported_from("metres.tif").positions.at(3).y, -40);
}

TEST(Heights, AZippedTileTakesItsLatitudeFromTheNameInside) {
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

TEST(Heights, TextInARawFileIsTrianglesAndAnEsriGridIsExplained) {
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
