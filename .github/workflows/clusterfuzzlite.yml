name: ClusterFuzzLite

on:
  pull_request:
    paths: ["src/**", "fuzz/**", "corpus/seeds/**", ".clusterfuzzlite/**"]
  schedule:
    - cron: "43 4 * * 1-6"
    # On Sundays the corpus is pruned.
    - cron: "43 4 * * 0"
  workflow_dispatch:

permissions:
  contents: read
  # The corpus is kept in the artifacts of earlier runs.
  actions: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: true

jobs:
  fuzz:
    strategy:
      fail-fast: false
      matrix:
        sanitizer: [address, undefined]
    runs-on: ubuntu-latest
    timeout-minutes: 180
    env:
      MODE: >-
        ${{ github.event_name == 'pull_request' && 'code-change'
            || github.event.schedule == '43 4 * * 0' && 'prune' || 'batch' }}
    steps:
      - uses: google/clusterfuzzlite/actions/build_fuzzers@v1
        with:
          language: c++
          sanitizer: ${{ matrix.sanitizer }}
          github-token: ${{ secrets.GITHUB_TOKEN }}
      - uses: google/clusterfuzzlite/actions/run_fuzzers@v1
        with:
          mode: ${{ env.MODE }}
          fuzz-seconds: ${{ env.MODE == 'batch' && 3600 || 600 }}
          sanitizer: ${{ matrix.sanitizer }}
          github-token: ${{ secrets.GITHUB_TOKEN }}
