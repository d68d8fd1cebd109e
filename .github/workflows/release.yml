# Attaches the Windows zip and the .deb files for Debian 12 and 13 to the release of a tag such as v0.1.0.
name: Release

on:
  push:
    tags: ['v*']

permissions:
  contents: read

jobs:
  build:
    strategy:
      matrix:
        debian: [12, 13]
    runs-on: ubuntu-latest
    timeout-minutes: 60
    container:
      image: debian:${{ matrix.debian }}
      # The test under Wine makes a network namespace.
      options: --privileged --init
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Check that the tag names this version
        run: |
          version=$(./dev --version)
          if [ "$GITHUB_REF_NAME" != "v${version#flaprace }" ]; then
            echo "The tag is $GITHUB_REF_NAME, but CMakeLists.txt says $version." >&2
            exit 1
          fi
      - run: ./dev test
      - name: Build the packages
        env:
          FLAPRACE_DEFAULT_SERVER: ${{ vars.FLAPRACE_DEFAULT_SERVER }}
        run: |
          ./dev package
          mkdir build/files
          cp build/release/packages/*.deb build/files
      - name: Test and build the zip
        if: matrix.debian == 12
        env:
          FLAPRACE_DEFAULT_SERVER: ${{ vars.FLAPRACE_DEFAULT_SERVER }}
        run: |
          ./dev windows --test
          ./dev windows
          cp build/windows/*.zip build/files
      - uses: actions/upload-artifact@v4
        with:
          name: debian-${{ matrix.debian }}
          path: build/files
          if-no-files-found: error

  # Only this job may write to the repository, and it runs none of the project's code.
  publish:
    needs: build
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    env:
      GH_TOKEN: ${{ github.token }}
      GH_REPO: ${{ github.repository }}
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - name: Attach them to the tag's release
        run: |
          sha256sum -- *.deb *.zip >SHA256SUMS
          gh release view "$GITHUB_REF_NAME" || gh release create "$GITHUB_REF_NAME" --verify-tag --generate-notes
          gh release upload "$GITHUB_REF_NAME" --clobber ./*.deb ./*.zip SHA256SUMS
