name: Installers

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - os: windows-latest
            rungs: dist/win-unpacked/resources/bin/rungs.cmd
          - os: macos-latest
            rungs: dist/mac-arm64/Rungs.app/Contents/Resources/bin/rungs
          - os: ubuntu-latest
            rungs: dist/linux-unpacked/resources/bin/rungs
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-node@v5
        with:
          node-version: 24
      - run: npm run installer
      - name: Run the doctor inside the packaged app
        env:
          RUNGS: ${{ matrix.rungs }}
          RUNGS_HOME: ${{ runner.temp }}/rungs
        run: |
          # Otherwise a package that the app lacks would be found in the checkout above it.
          mv node_modules ../node_modules.aside
          "$RUNGS" doctor
          "$RUNGS" convert resources/sample.md -o sample.pdf
          "$RUNGS" assess sample.pdf
      - uses: actions/upload-artifact@v4
        with:
          name: rungs-${{ runner.os }}
          path: |
            dist/*.exe
            dist/*.dmg
            dist/*.deb
            dist/*.tar.gz
          if-no-files-found: error
          compression-level: 0
