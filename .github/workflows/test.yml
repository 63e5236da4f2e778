name: Test

on:
  pull_request:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: test-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    name: ${{ matrix.name }}
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    strategy:
      fail-fast: false
      matrix:
        # Most end-to-end tests drive a Unix program, so Windows has a suite of its own.
        include:
          - { name: Linux, runner: ubuntu-24.04, toolchain: stable, tests: "" }
          - { name: macOS, runner: macos-15, toolchain: stable, tests: "" }
          - name: Windows, MSVC
            runner: windows-2025
            toolchain: stable-x86_64-pc-windows-msvc
            tests: --bin thumbwar --test windows
          - name: Windows, GNU
            runner: windows-2025
            toolchain: stable-x86_64-pc-windows-gnu
            tests: --bin thumbwar --test windows
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: ${{ matrix.toolchain }}
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --no-self-update
      - if: runner.os == 'Linux'
        run: sudo apt-get update && sudo apt-get install -y libc++-dev libc++abi-dev
      - run: cargo run --locked -- doctor
      - run: cargo run --locked -- judge cases/
      - if: ${{ !cancelled() }}
        run: cargo test --locked --no-fail-fast ${{ matrix.tests }}
