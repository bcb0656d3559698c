# A fork's code runs here, so this workflow has no secret and can write nothing.
name: Test
on: pull_request
permissions:
  contents: read
jobs:
  test:
    runs-on: ubuntu-24.04
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: ./.github/actions/tools
      - run: .ci/run
      - uses: actions/upload-artifact@v7
        with:
          name: book
          path: build/html
