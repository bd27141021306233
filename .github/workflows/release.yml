# Builds the packages for a tag such as v0.1.0, and publishes them as its release.
name: release
on:
  push:
    tags: ['v*']

jobs:
  build:
    runs-on: ubuntu-latest
    container: node:20-bookworm
    steps:
      - uses: actions/checkout@v4
      - name: The tag names the version
        shell: bash
        run: |
          source scripts/setup.sh
          [[ $GITHUB_REF_NAME == "v$(version_of_sources)" ]] || fail "CMakeLists.txt has another version"
      - run: scripts/package
      - uses: actions/upload-artifact@v4
        with: {name: packages, path: dist, if-no-files-found: error}

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with: {name: packages}
      - env:
          GH_TOKEN: ${{ github.token }}
        run: |
          sha256sum -- cuda* >SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --verify-tag --generate-notes -- *
