# Builds and tries the packages. For a tag, it puts them in the draft of a release.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  package:
    strategy:
      fail-fast: false
      matrix:
        # A package runs on any Linux that is at least as new as the one that built it.
        os: [ubuntu-22.04, ubuntu-22.04-arm, windows-latest, macos-latest]
    runs-on: ${{ matrix.os }}
    defaults:
      run:
        shell: bash
    env:
      RUSTUP_TOOLCHAIN: "1.95"
    steps:
      - uses: actions/checkout@v5
        with:
          persist-credentials: false
      - uses: actions/setup-node@v5
        with:
          node-version: 20
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - run: cargo xtask dist --out packages
      - name: Try the tarball
        if: runner.os != 'Windows'
        run: |
          mkdir unpacked
          tar -xzf packages/*.tar.gz -C unpacked --strip-components=1
          .ci/try-install unpacked/bin/zeitnot
      - name: Try the Debian package
        if: runner.os == 'Linux'
        run: |
          sudo apt-get install -y ./packages/*.deb
          .ci/try-install /usr/bin/zeitnot
      - name: Try the zip
        if: runner.os == 'Windows'
        shell: pwsh
        run: |
          Expand-Archive (Get-Item packages/*.zip) unpacked
          $env:ZEITNOT = (Get-Item unpacked/zeitnot.exe).FullName
          cargo test --locked -p zeitnot-windows
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.os }}
          path: packages
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: package
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v5
        with:
          path: packages
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" packages/* --draft --verify-tag --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
