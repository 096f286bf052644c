# A tag such as v0.3.0 makes a draft release with an archive for each system.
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
          # Zig links against this glibc, and not against the runner's newer one.
          - { target: x86_64-unknown-linux-gnu, os: ubuntu-latest, glibc: "2.35" }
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
      - if: matrix.glibc
        name: Install cargo-zigbuild and Zig
        run: |
          python3 -m venv "$RUNNER_TEMP/zig"
          "$RUNNER_TEMP/zig/bin/pip" install cargo-zigbuild ziglang
          echo "$RUNNER_TEMP/zig/bin" >> "$GITHUB_PATH"
      - uses: taiki-e/upload-rust-binary-action@v1
        with:
          bin: atlasbox
          target: ${{ matrix.target }}${{ matrix.glibc && format('.{0}', matrix.glibc) || '' }}
          build-tool: ${{ matrix.glibc && 'cargo-zigbuild' || 'cargo' }}
          locked: true
          features: screen-reader,wayland
          archive: $bin-$tag-$target
          leading-dir: true
          include: README.md,LICENSE,docs${{ runner.os == 'macOS' && ',atlasbox.app' || '' }}
          checksum: sha256
          token: ${{ secrets.GITHUB_TOKEN }}
      - if: matrix.glibc
        name: Check which glibc the program needs
        run: |
          objdump -T target/${{ matrix.target }}/release/atlasbox > symbols.txt
          grep -o 'GLIBC_[0-9.]*[0-9]' symbols.txt > versions.txt
          echo GLIBC_${{ matrix.glibc }} >> versions.txt
          test "$(sort -V versions.txt | tail -n 1)" = GLIBC_${{ matrix.glibc }}
