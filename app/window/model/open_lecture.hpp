#pragma once

#include "window/model/notebook.hpp"
#include "words/lecture.hpp"

namespace framelab {

/// A lecture, and how far the window has come in it.
struct OpenLecture {
    Lecture content{};
    std::size_t place = 0;
    std::string stamp{};     ///< the file's size and time when it was read
    Assignments displaced{}; ///< the window's own values of the settings that the present stop has changed
    /// The code that each stop was left with, by its words, so that a student finds an exercise as it was.
    std::map<std::string, Notebook> notes{};
};

} // namespace framelab
