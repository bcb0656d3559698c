# Tests every change, and publishes main to GitHub Pages. It needs the repository
# variable WARPBOOK_SOURCE, and Pages with "GitHub Actions" as its source.
name: Book
on:
  pull_request:
  push:
    branches: [main]
permissions:
  contents: read
defaults:
  run:
    shell: bash -leo pipefail {0}
jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          environment-file: environment.yml
          cache-downloads: true
      - run: .ci/run
        env:
          WARPBOOK_SOURCE: ${{ vars.WARPBOOK_SOURCE }}
          WARPBOOK_REVISION: ${{ vars.WARPBOOK_REVISION }}
          WARPBOOK_WITH_PLAYGROUND: ${{ vars.WARPBOOK_WITH_PLAYGROUND }}
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/html
  deploy:
    if: github.event_name == 'push'
    needs: test
    runs-on: ubuntu-24.04
    concurrency: pages
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
