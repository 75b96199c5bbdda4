# Writes OUTPUT, in which FUNCTION of HEADER gives the text of each of FILES by its name in FOLDER.
set(code "#include \"${HEADER}\"\n\nstd::string_view ${FUNCTION}(std::string_view name) {\n")
foreach(file IN LISTS FILES)
  file(RELATIVE_PATH name "${FOLDER}" "${file}")
  file(READ "${file}" text)
  string(APPEND code "    if (name == \"${name}\") {\n        return R\"file(${text})file\";\n    }\n")
endforeach()
file(WRITE "${OUTPUT}" "${code}    return {};\n}\n")
