// How a scene draws a run, and takes the mouse.
#pragma once

#include "engine/render/canvas.hpp"
#include "engine/run/run.hpp"

namespace framelab {

/// The mouse or the keys, as a scene gets them. Places and distances are in pixels of the picture.
struct Input {
    enum class Type { hover, leave, press, click, drag, scroll, walk };

    Type type = Type::click;
    glm::vec2 place{};
    glm::vec2 moved{};
    float notches = 0;
    glm::vec3 walked{}; ///< seconds that keys were held: right, up, forward
};

/// What a scene can add to the panel, beside the rows of its settings.
class Controls {
public:
    virtual ~Controls() = default;
    virtual void text(const std::string& line) = 0;
    /// True when it is pressed.
    [[nodiscard]] virtual bool button(const std::string& text, const std::string& help) = 0;
};

/// What a picture is for.
struct Occasion {
    bool live = false;        ///< the window: a preview will do, and drawing the same again improves it
    bool moving = false;      ///< one of a film
    bool bare = false;        ///< for Compare, which draws the figures apart: no labels over the scene
    bool before_play = false; ///< its time counts for no frame, so it is the moment to prepare what play will need
    double render_scale = 1;  ///< of the scene's width and height; what is drawn over it stays sharp

    /// Whether figures that differ from frame to frame must be averaged, to be readable.
    [[nodiscard]] bool is_playing() const { return live && moving; }
};

/// One of a run's headline numbers, with its name and unit.
struct Figure {
    std::string text;
    Colour colour = palette::text;
};

/// The one thing that an audience should take from a picture, such as "lag 47 ms", and what it means.
struct Reading {
    std::string text;
    std::string meaning;
    Colour colour = palette::notice;
    bool operator==(const Reading&) const = default;
};

/// Draws a scene. It compiles its programs when it is made, and a picture that is not live depends on the run alone.
class View {
public:
    virtual ~View() = default;

    virtual void draw(const Run& run, const gl::Target& picture, Occasion occasion) = 0;
    /// Whether the last picture was a preview.
    [[nodiscard]] virtual bool is_preview() const { return false; }
    /// How many rows away something can change a pixel, as by a blur.
    [[nodiscard]] virtual int reach(const Run& /*run*/) const { return 0; }
    /// Whether it draws a simulated screen as a part of its picture. Otherwise the whole picture is that screen.
    [[nodiscard]] virtual bool shows_screen_itself() const { return false; }
    /// Marks that belong to places in the scene, when the overlay is on. Compare keeps them.
    virtual void mark(const Run& /*run*/, Canvas& /*canvas*/) const {}
    /// Labels and charts over the picture, when the overlay is on.
    virtual void annotate(const Run& run, Canvas& canvas, Occasion occasion) = 0;
    /// Draws over the rows of a torn picture that show this frame, to make the tear easier to see.
    virtual void mark_strip(const Run& /*run*/, Canvas& /*canvas*/, Box /*rows*/) const {}
    /// The two or three numbers that Compare shows for each side.
    [[nodiscard]] virtual std::vector<Figure> figures(const Run& run, Occasion occasion) const = 0;
    /// The reading of the picture that was drawn last.
    [[nodiscard]] virtual Reading reading(const Run& run, Occasion occasion) const = 0;
    /// Whether it is a diagram, which means little without its labels, and must stay sharp.
    [[nodiscard]] virtual bool is_diagram() const { return false; }
    /// The proportions of what matters in it, by which Compare chooses between rows and columns.
    [[nodiscard]] virtual Size subject_shape(const Run& /*run*/) const { return {3, 2}; }
    /// The smallest canvas on which its layout still holds. Text grows no further than that allows.
    [[nodiscard]] virtual Point least_canvas(const Run& /*run*/) const { return {320, 200}; }

    /// Turns input into edits of the settings.
    virtual void handle(const Run& /*run*/, const Input& /*input*/, Settings& /*settings*/) {}
    /// Whether the picture changes with where the pointer is.
    [[nodiscard]] virtual bool follows_pointer() const { return false; }
    virtual void add_controls(const Run& /*run*/, Controls& /*controls*/, Settings& /*settings*/) const {}

    /// A canvas over a picture of a run, at the scale and in the theme that its settings ask for.
    [[nodiscard]] Canvas canvas_for(const Run& run, Renderer& renderer, const gl::Surface& picture) const;
    [[nodiscard]] float canvas_scale(const Run& run) const;
};

/// A run's simulation, for the view of its own scene.
template <typename Concrete>
[[nodiscard]] const Concrete& simulation_of(const Run& run) {
    return dynamic_cast<const Concrete&>(run.simulation());
}

constexpr float footer_height = 36;
/// The bottom line of every overlay: "1.50 s · frame 90 · 60 fps cap", and at the right, where there is room, what the
/// scene's marks mean. Gives the room that is left between them.
Box draw_footer(const Run& run, Canvas& canvas, std::string_view legend = {});

} // namespace framelab
