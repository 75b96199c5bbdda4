embedded_library(lessons scenes/lesson_source.hpp framelab::lesson_source *.lua *.md)
