name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  ci:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: debian:bookworm
      # The tests of the image and the packages mount file systems.
      options: --privileged --init
    steps:
      # Without git the checkout would be a plain folder, and one test clones it.
      - name: Install git
        run: |
          apt-get update
          apt-get install --yes --no-install-recommends git ca-certificates
          git config --system --add safe.directory '*'
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: .ci/run

  # Its ENet cannot take our platform layer, so this also tries the download of upstream's.
  ubuntu:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-22.04, ubuntu-24.04]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - run: ./dev test
      - run: ./dev play --headless

  macos:
    runs-on: macos-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      # macOS answers only on 127.0.0.1, and one test calls from three addresses.
      - name: Add loopback addresses
        run: for last in 2 3; do sudo ifconfig lo0 alias "127.0.0.$last"; done
      # The system's own bash, which is the oldest that ./dev must suit.
      - run: /bin/bash ./dev test
      - run: /bin/bash ./dev play --headless
