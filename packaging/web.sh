# Builds build/web/index.html. Sourced by ./run, after cross.sh.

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

build_web() {
  require_packages "${build_packages[@]}" "${cross_packages[@]}"
  fetch_sources "${sources[@]}"
  find_emscripten
  cross_build web emcmake cmake
  echo "Built $root/build/web/index.html"
}
