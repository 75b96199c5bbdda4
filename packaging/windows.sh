# Builds build/windows/framelab.exe, and a zip of it with the manual and the licences. Sourced by ./run, after cross.sh.

# Debian's copyright file of each part names its authors and its terms, and refers to the common licences for their text.
zip_with_licences() {
  local folder=$root/build/windows/framelab name file
  rm -rf "$folder" "$folder-windows.zip"
  mkdir -p "$folder/licences"
  cp "$root/build/windows/framelab.exe" "$folder"
  mkdir "$folder/manual"
  cp -r "$root"/{README.md,CHANGELOG.md,docs,lessons} "$folder/manual"
  rm "$folder"/manual/{docs/make-pictures,lessons/CMakeLists.txt}
  cp "$root/LICENSE" "$folder/licences/framelab.txt"
  cp "$root/packaging/windows-readme.txt" "$folder/README.txt"
  for name in "${sources[@]}" "${desktop_sources[@]}"; do
    for file in debian/copyright COPYING LICENSE.md; do
      [ ! -f "$cache/sources/$name/$file" ] || cat "$cache/sources/$name/$file"
    done >"$folder/licences/$name.txt"
  done
  for name in libfmt-dev nlohmann-json3-dev libcli11-dev libglm-dev libfast-float-dev libxxhash-dev libstb-dev libutfcpp-dev \
    fonts-inter fonts-jetbrains-mono mingw-w64-common gcc-mingw-w64-base; do
    cp "/usr/share/doc/$name/copyright" "$folder/licences/$name.txt"
  done
  for name in LGPL-2.1 LGPL-3 GPL-3 Apache-2.0; do
    cp "/usr/share/common-licenses/$name" "$folder/licences/$name.txt"
  done
  (cd "$folder/.." && cmake -E tar cf framelab-windows.zip --format=zip framelab)
  rm -rf "$folder"
}

build_windows() {
  require_packages "${build_packages[@]}" "${cross_packages[@]}" "${windows_packages[@]}"
  fetch_sources "${sources[@]}" "${desktop_sources[@]}"
  cross_build windows cmake -DCMAKE_SYSTEM_NAME=Windows -DCMAKE_SYSTEM_PROCESSOR=x86_64 \
    -DCMAKE_C_COMPILER=x86_64-w64-mingw32-gcc-posix -DCMAKE_CXX_COMPILER=x86_64-w64-mingw32-g++-posix \
    -DCMAKE_RC_COMPILER=x86_64-w64-mingw32-windres -DCMAKE_FIND_ROOT_PATH=/usr/x86_64-w64-mingw32 \
    -DCMAKE_FIND_ROOT_PATH_MODE_{LIBRARY,INCLUDE,PACKAGE}=ONLY --no-warn-unused-cli
  zip_with_licences
  echo "Built $root/build/windows/framelab.exe and framelab-windows.zip"
}
