# shellcheck shell=sh
# Shared by the other scripts.

# The linker, and what the window loads when it opens.
WINDOW_PACKAGES="gcc libc6-dev mesa-vulkan-drivers libvulkan1 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2"

# Installs those of the named Debian packages that are missing. Without apt it does nothing.
need_packages() {
    command -v apt-get >/dev/null || return 0
    missing=
    for package; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' ||
            missing="$missing $package"
    done
    [ -n "$missing" ] || return 0
    echo "Installing:$missing" >&2
    as_root=
    [ "$(id -u)" = 0 ] || as_root=sudo
    # One unreachable source need not stop the install, which fails by itself if it must.
    $as_root apt-get update -q >&2 || true
    # shellcheck disable=SC2086
    $as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -qy --no-install-recommends $missing >&2
}

# Sets EIGHTWINDS to a release build with these options, unless it names a program already.
need_program() {
    need_packages jq
    EIGHTWINDS=${EIGHTWINDS:-$(cargo build --release --message-format json-render-diagnostics "$@" |
        jq -r '.executable // empty')}
    [ -x "$EIGHTWINDS" ] && export EIGHTWINDS
}
