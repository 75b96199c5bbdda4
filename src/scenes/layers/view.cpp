#include "scenes/layers/view.hpp"

#include "image/resample.hpp"
#include "scenes/focus_view.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <memory>
#include <numeric>
#include <optional>
#include <utility>

namespace framelab::layers {
namespace {

/// A layer at the picture's size, premultiplied, ready to blur.
struct Sheet {
    std::shared_ptr<const Image> image;
    gl::Target target;
    Rect content;
};

/// All that the picture depends on.
struct Look {
    std::vector<Layer> layers;
    Size size;
    bool flash = false;
    bool post = false;
    std::uint32_t background = 0;
    Lens lens;
    Quality quality = Quality::fast;
    PassView view = PassView::picture;
    bool operator==(const Look&) const = default;
};

Rect visible_part(const Image& image) {
    glm::ivec2 low(image.size.width, image.size.height);
    glm::ivec2 high(0);
    for (int y = 0; y < image.size.height; ++y) {
        for (int x = 0; x < image.size.width; ++x) {
            if (image.at(x, y).a != 0) {
                low = glm::min(low, {x, y});
                high = glm::max(high, {x + 1, y + 1});
            }
        }
    }
    return high.x == 0 ? Rect{} : Rect{low.x, low.y, high.x - low.x, high.y - low.y};
}

Sheet make_sheet(Renderer& renderer, const Look& look, std::size_t index) {
    const std::shared_ptr<const Image>& image = look.layers[index].image;
    gl::Target source(look.size, gl::Format::rgba8);
    Image pixels = image ? fitted_to_height(*image, look.size) : Image(look.size);
    if (image) {
        source.texture().upload(pixels.pixels.data());
    } else {
        source.clear({});
        Canvas canvas(renderer, source, static_cast<float>(look.size.height / reference_rows));
        draw_artwork(canvas, static_cast<int>(index));
        canvas.flush();
        source.read(pixels.pixels.data());
    }
    Sheet sheet{image, {look.size, gl::Format::rgba16f}, visible_part(pixels)};
    const gl::Program& program = renderer.device.begin(
        {.target = sheet.target, .fragment = "layer_prepare.frag", .inputs = {{"source", source.texture()}}});
    program.set("premultiplied", image ? 0 : 1);
    program.set("linear", look.flash ? 0 : 1);
    renderer.device.fill();
    return sheet;
}

/// Of two layers at one position, the later lies on top.
std::vector<std::size_t> far_to_near(const std::vector<Layer>& layers) {
    std::vector<std::size_t> order(layers.size());
    std::iota(order.begin(), order.end(), 0);
    std::stable_sort(order.begin(), order.end(),
                     [&](std::size_t a, std::size_t b) { return layers[a].position > layers[b].position; });
    return order;
}

class LayersView final : public View {
public:
    void draw(const Run& run, Renderer& renderer, const gl::Target& picture) override {
        const Settings& settings = run.settings();
        const auto& simulation = simulation_of<Layers>(run);
        const DepthOfField::Options options = pass_options(settings, simulation.lens());
        const bool post = settings.text("method") == "post" || options.view != PassView::picture;
        const Look look{simulation.layers(),
                        picture.size(),
                        !post && settings.text("kernel") == "flash",
                        post,
                        static_cast<std::uint32_t>(settings.number("background")),
                        options.lens,
                        options.quality,
                        options.view};
        const gl::Target& result = gl::sized(result_, look.size, gl::Format::rgba8);
        if (look != drawn_) {
            const Look before = std::exchange(drawn_, {});
            update_sheets(renderer, look, before);
            if (post) {
                if (!before.post || look.layers != before.layers || look.size != before.size ||
                    look.background != before.background) {
                    flatten(renderer, look);
                }
                depth_of_field_.apply(renderer, flat_.value(), options, result);
            } else {
                blur_each(renderer, look, result);
            }
            drawn_ = look;
        }
        result.copy_to(picture);
    }

    void annotate(const Run& run, Canvas& canvas) override {
        const auto& simulation = simulation_of<Layers>(run);
        const Lens lens = simulation.lens();
        const Box bounds = canvas.bounds();
        canvas.card({12, 12, bounds.width - 24, 76});
        const Box axis{static_cast<float>(axis_margin) * bounds.width, 50,
                       static_cast<float>(1 - 2 * axis_margin) * bounds.width, 3};
        draw_focus_axis(canvas, axis, lens.focus);
        canvas.text(axis.at(static_cast<float>(lens.focus), 0) - Point(0, 30), fmt::format("focus {:.2f}", lens.focus),
                    {.colour = palette::notice, .align = Align::centre});
        float free_from = bounds.width;
        for (const std::size_t index : far_to_near(simulation.layers())) {
            const double position = simulation.layers()[index].position;
            const Point place = axis.at(static_cast<float>(position), 0.5);
            canvas.disc(place, 4 + static_cast<float>(std::min(lens.blur(position), 20.0)) / 3,
                        palette::text.faded(0.18F));
            canvas.disc(place, 4, palette::text);
            if (place.x + 30 < free_from) {
                canvas.text(place + Point(0, 13), fmt::format("blur {:.1f}", lens.blur(position)),
                            {.font = Font::small, .align = Align::centre});
                free_from = place.x - 30;
            }
        }
        draw_footer(run, canvas);
    }

private:
    void update_sheets(Renderer& renderer, const Look& look, const Look& before) {
        std::size_t kept = 0;
        while (look.size == before.size && look.flash == before.flash &&
               kept < std::min(sheets_.size(), look.layers.size()) && sheets_[kept].image == look.layers[kept].image) {
            ++kept;
        }
        sheets_.erase(sheets_.begin() + static_cast<std::ptrdiff_t>(kept), sheets_.end());
        while (sheets_.size() < look.layers.size()) {
            sheets_.push_back(make_sheet(renderer, look, sheets_.size()));
        }
    }

    void blur_each(Renderer& renderer, const Look& look, const gl::Target& result) {
        const gl::Target& sum = gl::sized(sums_[0], look.size, gl::Format::rgba16f);
        const Colour background{look.background};
        sum.clear(look.flash ? background.srgba() : glm::vec4(background.linear(), 1));
        for (const std::size_t index : far_to_near(look.layers)) {
            const double position = look.layers[index].position;
            const Blur::Job job{sheets_[index].target.texture(), sheets_[index].content, sum, gl::Blend::over};
            if (const double width = look.lens.blur(position); look.flash && width > 1) {
                blur_.box(renderer, job, width * look.size.height / reference_rows);
            } else {
                blur_.gaussian(renderer, job, look.lens.sigma(position, look.size.height), look.quality);
            }
        }
        if (look.flash) {
            sum.copy_to(result);
        } else {
            renderer.device.begin({.target = result, .fragment = "encode.frag", .inputs = {{"source", sum.texture()}}});
            renderer.device.fill();
        }
    }

    void flatten(Renderer& renderer, const Look& look) {
        gl::sized(sums_[0], look.size, gl::Format::rgba16f).clear({Colour{look.background}.linear(), 1});
        const std::vector<std::size_t> order = far_to_near(look.layers);
        for (std::size_t i = 0; i < order.size(); ++i) {
            const bool last = i + 1 == order.size();
            const gl::Target& target = last ? gl::sized(flat_, look.size, gl::Format::rgba8)
                                            : gl::sized(sums_[1 - i % 2], look.size, gl::Format::rgba16f);
            const gl::Program& program =
                renderer.device.begin({.target = target,
                                       .fragment = "layer_flatten.frag",
                                       .inputs = {{"behind", sums_[i % 2].value().texture()},
                                                  {"layer", sheets_[order[i]].target.texture()}}});
            program.set("position", look.layers[order[i]].position);
            program.set("last", last ? 1 : 0);
            renderer.device.fill();
        }
    }

    Look drawn_;
    std::vector<Sheet> sheets_;
    std::array<std::optional<gl::Target>, 2> sums_;
    std::optional<gl::Target> flat_;
    std::optional<gl::Target> result_;
    Blur blur_;
    DepthOfField depth_of_field_;
};

} // namespace

std::unique_ptr<View> make_view() {
    return std::make_unique<LayersView>();
}

} // namespace framelab::layers
