#include "engine/view/view.hpp"

#include "demo/dof/blur.hpp"
#include "demo/dof/depth_of_field.hpp"
#include "demo/dof/focus_axis.hpp"
#include "demo/dof/tiled/focus_stack.hpp"
#include "demo/layers/artwork.hpp"
#include "demo/layers/simulation.hpp"
#include "engine/image/resample.hpp"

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

/// All that the picture depends on, but for the lens.
struct Look {
    std::vector<Layer> layers;
    Size size;
    bool flash = false;
    bool post = false;
    std::uint32_t background = 0;
    Quality quality = Quality::fast;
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

Box axis_card(Box bounds) {
    return {12, 12, bounds.width - 24, 76};
}

Box axis_in(Box card) {
    return {card.x + 56, card.y + 38, card.width - 106, 3};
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
    explicit LayersView(Renderer& renderer)
        : renderer_(renderer), prepare_(renderer.device.program({.fragment = "layers/prepare.frag"})),
          flatten_(renderer.device.program({.fragment = "layers/flatten.frag"})), blur_(renderer),
          depth_of_field_(renderer), stack_(renderer, FocusStack::Between::blend) {}

    void draw(const Run& run, const gl::Target& picture, Occasion occasion) override {
        const auto options = run.settings().as<Options>();
        const auto& simulation = simulation_of<Layers>(run);
        const bool post = options.method == Method::post || simulation.pass().view != PassView::picture;
        const Look look{simulation.layers(), picture.size(),           !post && options.kernel == Kernel::flash, post,
                        options.background,  simulation.pass().quality};
        if (look != drawn_) {
            update_sheets(look, std::exchange(drawn_, {}));
            if (post) {
                flatten(look, simulation.pass());
            }
            stack_.clear();
            in_result_.reset();
            drawn_ = look;
        }
        const auto blur = [&](const PassOptions& pass, const gl::Target& target) {
            post ? depth_of_field_.apply(pass, target) : blur_each(look, pass.lens, target);
        };
        if (!run.settings().as<FocusOptions>().held && stack_.draw(simulation.pass(), true, occasion, blur, picture)) {
            return;
        }
        const gl::Target& result = gl::sized(result_, look.size, gl::Format::rgba8);
        if (const std::pair wanted(simulation.pass(), gl::RowClip::current());
            std::exchange(in_result_, wanted) != wanted) {
            blur(simulation.pass(), result);
        }
        result.copy_to(picture);
    }

    [[nodiscard]] int reach(const Run& run) const override {
        return simulation_of<Layers>(run).lens().reach(run.settings().as<PictureOptions>().size.height);
    }

    void handle(const Run& run, const Input& input, Settings& settings) override {
        const Point place = input.place / canvas_scale(run);
        const auto width = static_cast<float>(settings.as<PictureOptions>().size.width);
        const Box card = axis_card({0, 0, width / canvas_scale(run), 0});
        if (input.type == Input::Type::press) {
            on_axis_ = settings.as<PictureOptions>().overlay && card.holds(place);
        } else if ((input.type == Input::Type::click || input.type == Input::Type::drag) && on_axis_) {
            settings.set(&FocusOptions::held,
                         std::round(100.0 * (place.x - axis_in(card).x) / axis_in(card).width) / 100);
        } else if (input.type == Input::Type::click || input.type == Input::Type::drag) {
            settings.set(&FocusOptions::held,
                         position_under(input.place * (static_cast<float>(drawn_.size.width) / width)));
        }
    }

    [[nodiscard]] Reading reading(const Run& run, Occasion /*occasion*/) const override {
        return {fmt::format("focus {:.2f}", simulation_of<Layers>(run).lens().focus), "0 is near, and 1 is far"};
    }
    [[nodiscard]] std::vector<Figure> figures(const Run& run, Occasion /*occasion*/) const override {
        return {{fmt::format("focus {:.2f}", simulation_of<Layers>(run).lens().focus)}};
    }

    void annotate(const Run& run, Canvas& canvas, Occasion /*occasion*/) override {
        const auto& simulation = simulation_of<Layers>(run);
        const Lens lens = simulation.lens();
        const Box bounds = canvas.bounds();
        canvas.card(axis_card(bounds));
        const Box axis = axis_in(axis_card(bounds));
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
    /// Of the nearest layer that covers a pixel; with none, the farthest position.
    [[nodiscard]] double position_under(glm::ivec2 pixel) const {
        double nearest = 1;
        for (std::size_t i = 0; i < drawn_.layers.size(); ++i) {
            if (sheets_[i].target.read_pixel(pixel).a > 0.5F) {
                nearest = std::min(nearest, drawn_.layers[i].position);
            }
        }
        return nearest;
    }

    Sheet make_sheet(const Look& look, std::size_t index) {
        const gl::RowClip unclipped({});
        Sheet sheet{look.layers[index].image, {look.size, gl::Format::rgba16f}, {}};
        gl::Target source(look.size, gl::Format::rgba8);
        if (sheet.image) {
            const Image fitted = fitted_to_height(*sheet.image, look.size);
            source.texture().upload(fitted.pixels.data());
            sheet.content = visible_part(fitted);
        } else {
            source.clear({});
            Canvas canvas(renderer_, source, static_cast<float>(look.size.height / reference_rows));
            draw_artwork(canvas, static_cast<int>(index));
            canvas.flush();
            sheet.content = canvas.extent();
        }
        renderer_.device.begin({.program = prepare_, .target = sheet.target, .inputs = {{"source", source.texture()}}});
        prepare_.set("premultiplied", !sheet.image);
        prepare_.set("linear", !look.flash);
        renderer_.device.fill();
        return sheet;
    }

    void update_sheets(const Look& look, const Look& before) {
        std::size_t kept = 0;
        while (look.size == before.size && look.flash == before.flash &&
               kept < std::min(sheets_.size(), look.layers.size()) && sheets_[kept].image == look.layers[kept].image) {
            ++kept;
        }
        sheets_.erase(sheets_.begin() + static_cast<std::ptrdiff_t>(kept), sheets_.end());
        while (sheets_.size() < look.layers.size()) {
            sheets_.push_back(make_sheet(look, sheets_.size()));
        }
    }

    void blur_each(const Look& look, Lens lens, const gl::Target& result) {
        const gl::Target& sum = gl::sized(sums_[0], look.size, gl::Format::rgba16f);
        const Colour background{look.background};
        sum.clear(look.flash ? background.srgba() : glm::vec4(background.linear(), 1));
        for (const std::size_t index : far_to_near(look.layers)) {
            const double position = look.layers[index].position;
            const Blur::Job job{sheets_[index].target.texture(), sheets_[index].content, sum, gl::Blend::over};
            if (const double width = lens.blur(position); look.flash && width > 1) {
                blur_.box(job, width * look.size.height / reference_rows);
            } else {
                blur_.gaussian(job, lens.sigma(position, look.size.height), look.quality);
            }
        }
        if (look.flash) {
            renderer_.copy(sum.texture(), result, std::array{whole(look.size)}, gl::Blend::replace);
        } else {
            renderer_.encode(sum.texture(), result);
        }
    }

    void flatten(const Look& look, const PassOptions& pass) {
        const gl::RowClip unclipped({});
        gl::sized(sums_[0], look.size, gl::Format::rgba16f).clear({Colour{look.background}.linear(), 1});
        const std::vector<std::size_t> order = far_to_near(look.layers);
        for (std::size_t i = 0; i < order.size(); ++i) {
            const bool last = i + 1 == order.size();
            const gl::Target& target = last ? depth_of_field_.scene(look.size, pass)
                                            : gl::sized(sums_[1 - i % 2], look.size, gl::Format::rgba16f);
            const gl::Program& program =
                renderer_.device.begin({.program = flatten_,
                                        .target = target,
                                        .inputs = {{"behind", sums_[i % 2].value().texture()},
                                                   {"layer", sheets_[order[i]].target.texture()}}});
            program.set("position", look.layers[order[i]].position);
            program.set("last", last);
            renderer_.device.fill();
        }
    }

    Renderer& renderer_;
    const gl::Program& prepare_;
    const gl::Program& flatten_;
    bool on_axis_ = false; ///< where the button went down
    Look drawn_;
    std::vector<Sheet> sheets_;
    std::array<std::optional<gl::Target>, 2> sums_;
    std::optional<gl::Target> result_; ///< kept, since a focus that is held gives the same picture again
    std::optional<std::pair<PassOptions, gl::RowClip::Rows>> in_result_;
    Blur blur_;
    DepthOfField depth_of_field_;
    FocusStack stack_;
};

} // namespace

std::unique_ptr<View> make_view(Renderer& renderer) {
    return std::make_unique<LayersView>(renderer);
}

} // namespace framelab::layers
