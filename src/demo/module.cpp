#include "engine/module.hpp"

#include "demo/layers/scene.hpp"
#include "demo/spheres/scene.hpp"

namespace framelab::demo {

Module describe_module() {
    return {.name = "demo", .scenes = {spheres::describe(), layers::describe()}};
}

} // namespace framelab::demo
