name: Lesson

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

# A newer run stops an older one, which might otherwise end later and deploy over it.
concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version: "3.11"
          cache: pip
      - uses: mamba-org/setup-micromamba@v3
      - name: Lint and test
        run: .ci/run
      - uses: ./.github/actions/build
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  systems:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-24.04, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/build
      - uses: actions/upload-artifact@v7
        with:
          name: site-${{ matrix.system }}
          path: site
          include-hidden-files: true
          if-no-files-found: error
      - uses: actions/setup-python@v7
        with:
          python-version: "3.12"
          cache: pip
      - name: Quick tests
        shell: bash
        env:
          PYTHONUTF8: "1" # the tests write their own files in Python's default encoding
        run: |
          python -m pip install --quiet "pip>=25.1"
          python -m pip install --quiet -r requirements.txt --group test
          python -m pytest --numprocesses logical --dist loadgroup -m "everywhere or not slow"

  deploy:
    if: github.ref == 'refs/heads/main'
    needs: check
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
