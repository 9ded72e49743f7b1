# shellcheck shell=bash
# What differs between Linux and a Mac, for the scripts that run on both. Those keep to bash 3.2 and BSD's tools.

is_mac() { [[ $(uname -s) == Darwin ]]; }

processors() { nproc 2>/dev/null || getconf _NPROCESSORS_ONLN; }

# Sets `homebrew` to its prefix, and puts its programs on PATH, which Xcode and cron do not.
use_homebrew() {
  local brew
  if ! brew=$(command -v brew || command -v /opt/homebrew/bin/brew || command -v /usr/local/bin/brew); then
    echo "ivarfit: building on a Mac needs Homebrew; install it, and try again" >&2
    return 1
  fi
  homebrew=$("$brew" --prefix) || return
  PATH=$homebrew/bin:$PATH
}

# usage: configure ROOT PRESET [CMAKE-OPTION...]
configure() {
  local command=(cmake -S "$1" --preset "$2" "${@:3}")
  if is_mac; then
    use_homebrew || return
    # Apple's Clang varies with Xcode, and Apple's linker takes the place of lld.
    local llvm=$homebrew/opt/llvm@19/bin
    command+=("-DCMAKE_C_COMPILER=$llvm/clang" "-DCMAKE_CXX_COMPILER=$llvm/clang++" "-DLLVM_CONFIG=$llvm/llvm-config"
      "-DCMAKE_PREFIX_PATH=$homebrew" -DCMAKE_EXE_LINKER_FLAGS= -DCMAKE_SHARED_LINKER_FLAGS=)
  fi
  "${command[@]}" >/dev/null
}

# usage: lock_descriptor NUMBER   Waits for a lock that lasts until the descriptor closes.
lock_descriptor() {
  if command -v flock >/dev/null; then
    flock "$1"
  else
    perl -MFcntl=:flock -e 'open(my $file, ">&=", $ARGV[0]) or die "$!\n"; flock($file, LOCK_EX) or die "$!\n"' "$1"
  fi
}
