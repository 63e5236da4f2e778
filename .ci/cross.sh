# Where the tools for other systems are, and how Cargo finds them. The scripts beside it source it.
# shellcheck shell=bash disable=SC2034
tools=${THUMBWAR_CI_TOOLS:-/opt/thumbwar-ci}
rust_version=$(rustc --version | cut -d ' ' -f 2)
sysroot=$tools/rust-$rust_version
windows=$tools/windows
gnu=x86_64-pc-windows-gnu

export CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS="--sysroot $sysroot"
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUSTFLAGS="--sysroot $sysroot"
# Linux puts a heap at a random address. Once in some thousands of starts, Wine's covers a page that
# Windows keeps at 0x7ffe0000, and the start fails with error 1359. So addresses are not randomised.
wine=(setarch --addr-no-randomize wine)
export CARGO_TARGET_X86_64_PC_WINDOWS_GNU_RUNNER=${wine[*]}
export WINEPREFIX=$windows/prefix WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml=' LANG=C.UTF-8
