#include "modules/terrain/mesh/desktop/map_keys.hpp"

#include "engine/core/error.hpp"
#include "modules/terrain/mesh/desktop/geotiff.hpp"

#include <geo_normalize.h>
#include <geotiffio.h>
#include <proj.h>
#include <xtiffio.h>

#include <memory>

namespace framelab::terrain {
namespace {

using Owned = std::unique_ptr<PJ, PJ* (*)(PJ*)>;

void ignore_complaint(GTIF* /*keys*/, int /*level*/, const char* /*format*/, ...) {}

std::optional<double> metres_in_height_unit(GTIF* keys) {
    auto* database = static_cast<PJ_CONTEXT*>(GTIFGetPROJContext(keys, 1, nullptr));
    unsigned short code = 0;
    double metres = 0;
    if (GTIFKeyGetSHORT(keys, VerticalUnitsGeoKey, &code, 0, 1) == 1) {
        GTIFGetUOMLengthInfoEx(database, code, nullptr, &metres);
    } else if (GTIFKeyGetSHORT(keys, VerticalCSTypeGeoKey, &code, 0, 1) == 1) {
        const Owned system(
            proj_create_from_database(database, "EPSG", std::to_string(code).c_str(), PJ_CATEGORY_CRS, 0, nullptr),
            proj_destroy);
        const Owned axes(system ? proj_crs_get_coordinate_system(database, system.get()) : nullptr, proj_destroy);
        if (axes) {
            proj_cs_get_axis_info(database, axes.get(), proj_cs_get_axis_count(database, axes.get()) - 1, nullptr,
                                  nullptr, nullptr, &metres, nullptr, nullptr, nullptr);
        }
    }
    return metres > 0 ? std::optional(metres) : std::nullopt;
}

/// PROJ knows a projection by its code, and libgeotiff one that has none by its parameters.
bool unproject(CellCorners& corners, GTIFDefn map) {
    const Owned as_defined(
        proj_create_crs_to_crs(nullptr, fmt::format("EPSG:{}", map.PCS).c_str(), "OGC:CRS84", nullptr), proj_destroy);
    const Owned east_first(as_defined ? proj_normalize_for_visualization(nullptr, as_defined.get()) : nullptr,
                           proj_destroy);
    if (east_first) {
        return proj_trans_generic(east_first.get(), PJ_FWD, corners.x.data(), sizeof(double), 3, corners.y.data(),
                                  sizeof(double), 3, nullptr, 0, 0, nullptr, 0, 0) == 3;
    }
    return map.CTProjection != KvUserDefined && GTIFProj4ToLatLong(&map, 3, corners.x.data(), corners.y.data()) != 0;
}

} // namespace

TIFF* open_tiff(int descriptor) {
    return XTIFFFdOpen(descriptor, "", "rm");
}

MapKeys map_keys_of(TIFF* tiff) {
    GTIF* const read = GTIFNewEx(tiff, ignore_complaint, nullptr);
    if (read == nullptr) {
        fail("is a GeoTIFF whose keys are damaged; `gdal_translate IN.tif OUT.tif` may mend them");
    }
    const std::shared_ptr<GTIF> keys(read, GTIFFree);
    proj_log_level(static_cast<PJ_CONTEXT*>(GTIFGetPROJContext(read, 1, nullptr)), PJ_LOG_NONE);
    proj_log_level(PJ_DEFAULT_CTX, PJ_LOG_NONE);
    GTIFDefn map{};
    GTIFGetDefn(read, &map);
    const bool is_cited = GTIFKeyInfo(read, PCSCitationGeoKey, nullptr, nullptr) > 0;
    return {.model = map.Model == KvUserDefined         ? MapKeys::Model::unstated
                     : map.Model == ModelTypeGeographic ? MapKeys::Model::geographic
                                                        : MapKeys::Model::projected,
            .is_named = map.Model != KvUserDefined || is_cited,
            .metres_per_unit = map.UOMLengthInMeters,
            .degrees_per_unit = std::abs(map.UOMAngleInDegrees - 1) > 1e-6 ? map.UOMAngleInDegrees : 1,
            .metres_per_height_unit = [keys] { return metres_in_height_unit(keys.get()); },
            .unprojected = [=](CellCorners corners) -> std::optional<CellCorners> {
                if (unproject(corners, map)) {
                    return corners;
                }
                if (map.PCS != KvUserDefined || is_cited) {
                    fail("is in a map projection that is not known here; convert it with {}", warp_command);
                }
                return std::nullopt; // A site's own grid has no projection at all.
            }};
}

} // namespace framelab::terrain
