#pragma once

#include "window/actions.hpp"

namespace framelab {

/// "Add as a stop": asks for a title, a caption and the lecture's file.
class StopDialog {
public:
    explicit StopDialog(Actions& actions) : actions_(actions) {}

    void open();
    void draw();

private:
    Actions& actions_;
    std::string title_;
    std::string caption_;
    std::string file_ = "lecture.md";
    bool opening_ = false;
};

} // namespace framelab
