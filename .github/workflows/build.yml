name: build

on:
  push:
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: .ci/run
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: |
            distribution/target/partisim-*.tar.gz
            distribution/target/partisim-*.zip

  windows-launcher:
    needs: verify
    runs-on: windows-latest
    timeout-minutes: 10
    steps:
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 17
      - uses: actions/download-artifact@v4
        with:
          name: release
      - run: |
          Expand-Archive (Get-Item partisim-*.zip) 'with spaces'
          $release = (Get-Item 'with spaces/partisim-*').FullName
          & "$release/bin/partisim.cmd" run "$release/lib/warm-up.yaml"
