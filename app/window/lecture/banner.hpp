#pragma once

#include "window/actions.hpp"

namespace framelab {

/// What the back row reads: the stop's title and caption, and one large reading of the picture.
class Banner {
public:
    explicit Banner(Actions& actions) : actions_(actions) {}

    void draw(Rect place);

private:
    struct Content {
        std::string title;
        std::string caption;
        std::optional<Reading> reading;
        Size size;
        Theme theme;
        bool operator==(const Content&) const = default;
    };

    void paint(const Content& content);

    Actions& actions_;
    std::optional<Content> painted_;
    std::optional<gl::Target> picture_;
};

} // namespace framelab
