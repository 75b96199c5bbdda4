embedded_library(lessons engine/cli/lesson_source.hpp framelab::lesson_source *.lua *.md)
