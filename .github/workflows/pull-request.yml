name: Pull request

on:
  pull_request:
  push:
    branches: [main]

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  test:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 90
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates zstd
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
        with:
          cache: tests
      - run: .ci/run
      # Fixed cases, so that only a change can turn a pull request red.
      - run: ci/campaign fuzz assay-out/campaign --cases 20000 --known corpus
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: findings
          path: assay-out/campaign
          if-no-files-found: ignore
