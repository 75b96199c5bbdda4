# Builds build/web/index.html. The toolchain, the libraries' sources and the fonts are kept in the user's cache.
# Sourced by ./run.

web_cache=${XDG_CACHE_HOME:-$HOME/.cache}/framelab-web

find_emscripten() {
  command -v emcc >/dev/null && return
  if [ ! -f "$web_cache/toolchain-done" ]; then
    if ! command -v micromamba >/dev/null; then
      echo "The browser build needs emcc, from Emscripten 4, on the path; or micromamba, to install it with." >&2
      exit 2
    fi
    # conda-forge's Emscripten and the Binaryen that it needs cannot share a prefix.
    micromamba create --yes --quiet --prefix "$web_cache/emscripten" --channel conda-forge emscripten=4.0.9
    micromamba create --yes --quiet --prefix "$web_cache/binaryen" --channel conda-forge binaryen=121
    touch "$web_cache/toolchain-done"
  fi
  export PATH=$web_cache/emscripten/bin:$PATH CONDA_PREFIX=$web_cache/emscripten EM_BINARYEN_ROOT=$web_cache/binaryen
}

# Debian 12's sources, through a package list of our own, so that every machine compiles the same versions.
fetch_sources() {
  [ -f "$web_cache/sources/done" ] && return
  if ! command -v apt-get >/dev/null; then
    echo "The browser build takes its libraries' sources from Debian, and needs apt-get to fetch them." >&2
    exit 2
  fi
  local apt=$web_cache/apt mirror
  # shellcheck disable=SC2016
  mirror=$(apt-get indextargets --format '$(REPO_URI)' 'Label: Debian' | head -n 1)
  rm -rf "$web_cache/sources"
  mkdir -p "$apt/lists/partial" "$web_cache/sources"
  echo "deb-src [signed-by=/usr/share/keyrings/debian-archive-keyring.gpg] ${mirror:-https://deb.debian.org/debian} bookworm main" >"$apt/sources.list"
  local options=(-o "Dir::Etc::SourceList=$apt/sources.list" -o Dir::Etc::SourceParts=- -o "Dir::State::Lists=$apt/lists" -o "Dir::Cache=$apt")
  apt-get "${options[@]}" update
  (cd "$web_cache/sources" && apt-get "${options[@]}" source imgui libpng1.6 zlib lua5.4 libjpeg-turbo libexif meshoptimizer && touch done)
}

# Only the letters that src/render/fonts.cpp asks for.
cut_fonts() {
  mkdir -p "$web_cache/fonts"
  local font
  for font in "medium=Inter:medium" "semibold=Inter:semibold" "monospaced=JetBrains Mono:medium"; do
    [ -f "$web_cache/fonts/${font%%=*}" ] || pyftsubset "$(fc-match --format '%{file}' "${font#*=}:variable=false:fontwrapper=SFNT")" \
      --unicodes=20-7e,a0-17f,391-3c9,400-45f,2013-2026,2190-2193,2212 --layout-features= --no-hinting \
      --output-file="$web_cache/fonts/${font%%=*}"
  done
}

build_web() {
  require_packages "${build_packages[@]}" "${web_packages[@]}"
  mkdir -p "$web_cache"
  cut_fonts
  fetch_sources
  find_emscripten
  emcmake cmake -S "$1" -B "$1/build/web" -G Ninja -DCMAKE_UNITY_BUILD=ON -DCMAKE_UNITY_BUILD_BATCH_SIZE=0 -DWEB_CACHE="$web_cache"
  cmake --build "$1/build/web" -- -k 0
  echo "Built $1/build/web/index.html"
}
