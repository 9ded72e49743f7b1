name: Build
on:
  pull_request:
  push:
    branches: [main]
    tags: ["v*"]
permissions:
  contents: read
jobs:
  build:
    name: ${{ matrix.name }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: debian-12, runner: ubuntu-24.04, container: "debian:12" }
          - { name: debian-13, runner: ubuntu-24.04, container: "debian:13" }
          - { name: macos, runner: macos-15, container: "" }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - run: scripts/test
      - run: ./ivarfit show examples/post.swift examples/teacher.m
      - name: Package, and run the tarball's command
        run: |
          cpack --config build/CPackConfig.cmake
          tar -xf build/packages/*.tar.gz -C "$RUNNER_TEMP" --strip-components 1
          "$RUNNER_TEMP/bin/ivarfit" show examples/post.swift examples/teacher.m
      - uses: actions/upload-artifact@v7
        with:
          name: ivarfit-${{ matrix.name }}
          path: |
            build/packages/*.tar.gz
            build/packages/*.deb
          if-no-files-found: error

  formula:
    runs-on: macos-15
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
        with:
          fetch-depth: 0
      # The formula builds the branch `main` of its tap.
      - run: git checkout -B main
      - run: brew tap local/ivarfit "$PWD"
      - run: brew install --HEAD local/ivarfit/ivarfit
      - run: brew test local/ivarfit/ivarfit

  action:
    strategy:
      fail-fast: false
      matrix:
        runner: [ubuntu-24.04, macos-15]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v5
      - uses: ./
        with:
          working-directory: examples
          arguments: --fail-on never
          comment: false
