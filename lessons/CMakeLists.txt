embedded_library(lessons scenes/ships/lesson_source.hpp framelab::ships::lesson_source *.lua)
