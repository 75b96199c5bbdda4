#include "scenes/catalog.hpp"

#include "core/error.hpp"
#include "core/text.hpp"
#include "scenes/layers/view.hpp"
#include "scenes/ships/view.hpp"
#include "scenes/spheres/view.hpp"
#include "scenes/terrain/view.hpp"
#include "scenes/timecode/view.hpp"

#include <memory>

namespace framelab {
namespace {

struct CatalogRow {
    Scene scene;
    std::unique_ptr<View> (*make_view)();
};

const std::vector<CatalogRow>& catalog() {
    static const std::vector<CatalogRow> rows{
        {spheres::describe(), spheres::make_view},   {layers::describe(), layers::make_view},
        {ships::describe(), ships::make_view},       {terrain::describe(), terrain::make_view},
        {timecode::describe(), timecode::make_view},
    };
    return rows;
}

const CatalogRow& catalog_row(std::string_view name) {
    std::vector<std::string> names;
    for (const CatalogRow& row : catalog()) {
        if (row.scene.name == name) {
            return row;
        }
        names.push_back(row.scene.name);
    }
    fail("there is no scene '{}', only {}{}", name, join(names, ", "), suggestion(name, names));
}

} // namespace

std::vector<const Scene*> all_scenes() {
    std::vector<const Scene*> scenes;
    for (const CatalogRow& row : catalog()) {
        scenes.push_back(&row.scene);
    }
    return scenes;
}

const Scene& find_scene(std::string_view name) {
    return catalog_row(name).scene;
}

const gl::Target& Painter::paint(const Run& run) {
    if (scene_ != &run.scene()) {
        view_ = catalog_row(run.scene().name).make_view();
        scene_ = &run.scene();
    }
    const gl::Target& picture = gl::sized(picture_, run.settings().size("size"), gl::Format::rgba8);
    view_->draw(run, *renderer_, picture);
    if (run.settings().is_on("overlay")) {
        Canvas canvas(*renderer_, picture, Canvas::overlay_scale(picture.size()));
        view_->annotate(run, canvas);
        canvas.flush();
    }
    return picture;
}

} // namespace framelab
