# A tag such as v0.2.0 makes a draft release with an archive for each system.
name: Release

on:
  push:
    tags: ["v[0-9]+.*"]

permissions:
  contents: write

jobs:
  draft:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: taiki-e/create-gh-release-action@v1
        with:
          draft: true
          token: ${{ secrets.GITHUB_TOKEN }}

  archives:
    needs: draft
    strategy:
      fail-fast: false
      matrix:
        include:
          - { target: x86_64-pc-windows-msvc, os: windows-latest }
          # An old system, since a program needs a C library as new as its builder's.
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-22.04 }
          - { target: aarch64-apple-darwin, os: macos-latest }
          - { target: x86_64-apple-darwin, os: macos-latest }
    runs-on: ${{ matrix.os }}
    env:
      # So that the Windows program needs no Visual C++ runtime to be installed.
      CARGO_TARGET_X86_64_PC_WINDOWS_MSVC_RUSTFLAGS: -C target-feature=+crt-static
    steps:
      - uses: actions/checkout@v4
      - uses: dtolnay/rust-toolchain@stable
        with:
          targets: ${{ matrix.target }}
      - if: runner.os == 'macOS'
        name: Make the macOS bundle
        run: |
          cargo install --locked cargo-bundle
          cargo bundle --release --format osx --target ${{ matrix.target }}
          mv target/${{ matrix.target }}/release/bundle/osx/atlasbox.app .
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: atlasbox
          target: ${{ matrix.target }}
          locked: true
          features: screen-reader,wayland
          archive: $bin-$tag-$target
          include: README.md,LICENSE,docs${{ runner.os == 'macOS' && ',atlasbox.app' || '' }}
          checksum: sha256
          token: ${{ secrets.GITHUB_TOKEN }}
