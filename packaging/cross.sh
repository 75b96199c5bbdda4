# What the browser's build and the Windows build share: their libraries, which are compiled from Debian's sources, and their
# fonts. Both are made once, and kept in the user's cache. Sourced by ./run.

cache=${XDG_CACHE_HOME:-$HOME/.cache}/framelab-libraries
sources=(imgui libpng1.6 zlib lua5.4 libjpeg-turbo libexif meshoptimizer md4c)
desktop_sources=(libsdl2 libepoxy libltc libsndfile libarchive assimp tiff)

# Debian 12's sources, through a package list of our own, so that every machine compiles the same versions.
fetch_sources() {
  local apt=$cache/apt mirror source missing=()
  for source in "$@"; do
    [ -d "$cache/sources/$source" ] || missing+=("$source")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  if ! command -v apt-get >/dev/null; then
    echo "This build takes its libraries' sources from Debian, and needs apt-get to fetch them." >&2
    exit 2
  fi
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
  mkdir -p "$apt/lists/partial" "$cache/sources"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:-https://deb.debian.org/debian} bookworm main" >"$apt/sources.list"
  local options=(-o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt")
  apt-get "${options[@]}" update
  for source in "${missing[@]}"; do
    rm -rf "$cache/download"
    mkdir -p "$cache/download/unpacked"
    (
      cd "$cache/download"
      if [ "$source" = libepoxy ] || [ "$source" = md4c ]; then
        # Their makers' releases are enough, and not every mirror has Debian's changes to them.
        apt-get "${options[@]}" source --tar-only "$source"
        tar -xf ./*.orig.tar.* -C unpacked --strip-components=1
      else
        apt-get "${options[@]}" source --download-only "$source"
        rmdir unpacked
        dpkg-source -x ./*.dsc unpacked
      fi
      mv unpacked "$cache/sources/$source"
    )
  done
  rm -rf "$cache/download"
}

# Only the letters that src/engine/render/fonts.cpp asks for.
cut_fonts() {
  mkdir -p "$cache/fonts"
  local font
  for font in "medium=Inter:medium" "semibold=Inter:semibold" "monospaced=JetBrains Mono:medium"; do
    pyftsubset "$(fc-match --format '%{file}' "${font#*=}:variable=false:fontwrapper=SFNT")" \
      --unicodes=20-7e,a0-17f,391-3c9,400-45f,2010-209f,2190-21d4,2200-2265 --layout-features= --no-hinting \
      --output-file="$cache/fonts/${font%%=*}"
  done
}

# cross_build TARGET CMAKE... builds the libraries if they are not in the cache, and then framelab in build/TARGET.
# CMAKE... is the command that configures a project for that target.
cross_build() {
  local target=$1 recipe=$root/third_party/from_source/CMakeLists.txt libraries
  shift
  libraries=$cache/$target-$(sha256sum <"$recipe" | cut -c 1-12)
  cut_fonts
  if [ ! -f "$libraries/done" ]; then
    # With a copy of the recipe, so that it belongs to no one checkout.
    install -D -m 644 "$recipe" "$libraries/CMakeLists.txt"
    "$@" -S "$libraries" -B "$libraries/build" -G Ninja -DSOURCES="$cache/sources"
    cmake --build "$libraries/build"
    touch "$libraries/done"
  fi
  "$@" -S "$root" -B "$root/build/$target" -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 \
    -DFRAMELAB_LIBRARIES="$libraries/build/libraries.cmake" -DFRAMELAB_FONTS="$cache/fonts" -DFRAMELAB_WERROR="${FRAMELAB_WERROR:-OFF}"
  cmake --build "$root/build/$target" -- -k 0
}
