# The Debian and Ubuntu packages that framelab needs, and how to get them. Sourced by ./run and .ci/run.

minimal_packages=(
  g++ cmake ninja-build pkg-config libsdl2-dev libepoxy-dev libglm-dev libimgui-dev libfmt-dev libfast-float-dev libgl1 libgl1-mesa-dri
)
demo_packages=(
  "${minimal_packages[@]}" libstb-dev libcli11-dev nlohmann-json3-dev libpng-dev libjpeg-dev libxxhash-dev libexif-dev
  libfontconfig-dev libmd4c-dev libmd4c-html0-dev zlib1g-dev libutfcpp-dev libegl1 fonts-inter fonts-jetbrains-mono
)
# Each module that needs more lists it in its folder.
mapfile -t module_packages < <(find "$(dirname "${BASH_SOURCE[0]}")/../src/modules" -name packages.txt -exec cat {} +)
build_packages=("${demo_packages[@]}" "${module_packages[@]}")
cross_packages=(dpkg-dev debian-archive-keyring fontconfig fonttools)
windows_packages=(g++-mingw-w64-x86-64-posix python3 librsvg2-bin icoutils)
test_packages=(xvfb libgtest-dev libgmock-dev librapidcheck-dev xauth xdotool ffmpeg mesa-utils vulkan-tools mesa-vulkan-drivers)

name_packages_elsewhere() {
  cat >&2 <<'END'
framelab could not be configured. If a library is missing, these have it:
  dnf:      sudo dnf install gcc-c++ cmake ninja-build git SDL2-devel libepoxy-devel glm-devel cli11-devel fmt-devel json-devel libpng-devel libjpeg-turbo-devel assimp-devel xxhash-devel libltc-devel libsndfile-devel fast_float-devel libexif-devel fontconfig-devel meshoptimizer-devel lua-devel libtiff-devel libgeotiff-devel proj-devel libarchive-devel md4c-devel utf8cpp-devel libXtst-devel libXau-devel jetbrains-mono-fonts stb_image_resize2-devel mesa-dri-drivers rsms-inter-fonts
  pacman:   sudo pacman -S base-devel cmake ninja git sdl2-compat libepoxy glm cli11 fmt nlohmann-json libpng libjpeg-turbo assimp xxhash libltc libsndfile fast_float libexif fontconfig meshoptimizer lua54 libtiff libgeotiff proj libarchive md4c utf8cpp libxtst ttf-jetbrains-mono stb mesa inter-font
  Homebrew: brew install cmake ninja pkgconf sdl2 libepoxy glm cli11 fmt nlohmann-json libpng jpeg-turbo assimp xxhash libltc libsndfile fast_float libexif fontconfig meshoptimizer lua@5.4 libtiff libgeotiff proj libarchive md4c utf8cpp
Homebrew has no stb: pass -DSTB_INCLUDE=FOLDER, where FOLDER holds stb_image_resize2.h.
Dear ImGui is fetched where the system has none. The tests also need GoogleTest, RapidCheck, Xvfb, xdotool, ffmpeg, glxgears and vkcube.
END
}

# Installs those of its arguments that are missing. Without apt it does nothing, and CMake finds out what is missing.
require_packages() {
  command -v apt-get >/dev/null && command -v dpkg-query >/dev/null || return 0
  local installed package missing=() as_root=()
  # Each installed package, and each name that it provides, as after a renaming.
  installed=$(dpkg-query --show --showformat='${db:Status-Status} ${Package}, ${Provides}\n' |
    sed -n 's/ ([^)]*)//g; s/^installed //p' | tr -s ', ' '\n')
  for package in "$@"; do
    grep -qxF "$package" <<<"$installed" || missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0

  echo "Installing: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
      exit 2
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update >&2 || echo "Some package lists could not be updated; trying with those there are." >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends "${missing[@]}" >&2
}
