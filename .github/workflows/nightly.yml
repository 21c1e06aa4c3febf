name: Nightly

on:
  schedule:
    - cron: "17 2 * * *"
  workflow_dispatch:
    inputs:
      accept:
        description: First accept the benchmarks that are slower or missing
        type: boolean
        default: false

permissions:
  contents: read

concurrency:
  group: nightly

jobs:
  shard:
    strategy:
      fail-fast: false
      matrix:
        shard: [1, 2, 3, 4]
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
          cache: tools
      # A finding, or that too little was checked, is for the merge to report.
      - run: >-
          ci/campaign fuzz assay-out/shard --shard ${{ matrix.shard }}/4
          --seed "$GITHUB_RUN_NUMBER" --time 1800 --known corpus
          || case $? in 1 | 3) ;; *) exit 2 ;; esac
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: shard-${{ matrix.shard }}
          path: assay-out/shard

  merge:
    needs: shard
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates zstd
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
        with:
          cache: tools
      - uses: actions/download-artifact@v8
        with:
          pattern: shard-*
          path: assay-out/shards
      - run: ci/campaign merge assay-out/campaign assay-out/shards/*
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: campaign
          path: assay-out/campaign

  libfuzzer:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 180
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates zstd
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
        with:
          cache: sanitized
      - uses: actions/cache/restore@v5
        with:
          path: .cache/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: corpus-
      - run: ci/libfuzzer --time 600 --corpus .cache/corpus --out assay-out/libfuzzer
      # The corpus is worth keeping after a finding too.
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@v5
        with:
          path: .cache/corpus
          key: corpus-${{ github.run_id }}-${{ github.run_attempt }}
      - if: failure()
        uses: actions/upload-artifact@v7
        with:
          name: libfuzzer
          path: assay-out/libfuzzer

  mutants:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 120
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates zstd
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
        with:
          cache: tests
      - run: ci/mutants --edits ci/mutation/regressions.json --out assay-out/mutants/regressions --least-campaigns 100
      # A sample of 100 is some points off either way, and has equivalent mutants.
      - run: ci/mutants --count 100 --seed "$GITHUB_RUN_NUMBER" --out assay-out/mutants/sample --least-all 75
      - if: ${{ !cancelled() }}
        uses: actions/upload-artifact@v7
        with:
          name: mutants
          path: assay-out/mutants

  install:
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 60
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates zstd
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
        with:
          cache: tools
      - run: ci/install

  bench:
    needs: [merge, mutants]
    if: ${{ !cancelled() }}
    runs-on: ubuntu-latest
    container: debian:12
    timeout-minutes: 180
    steps:
      - run: apt-get update && apt-get install -y --no-install-recommends git ca-certificates zstd
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: ./.github/actions/prepare
        with:
          cache: bench
      - uses: actions/cache/restore@v5
        with:
          path: assay-out/history
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
          restore-keys: history-
      - if: ${{ inputs.accept }}
        run: ci/assay accept --history assay-out/history
      - run: ci/bench --gate
      - if: ${{ !cancelled() }}
        run: ci/planted
      # What these two cannot fetch, ci/dashboard reports as missing.
      - if: ${{ !cancelled() }}
        continue-on-error: true
        uses: actions/download-artifact@v8
        with:
          name: campaign
          path: assay-out/campaign
      - if: ${{ !cancelled() }}
        continue-on-error: true
        uses: actions/download-artifact@v8
        with:
          name: mutants
          path: assay-out/mutants
      - if: ${{ !cancelled() }}
        run: >-
          ci/dashboard --campaign assay-out/campaign --planted assay-out/planted
          --mutants assay-out/mutants/sample
      - if: ${{ !cancelled() }}
        uses: actions/cache/save@v5
        with:
          path: assay-out/history
          key: history-${{ github.run_id }}-${{ github.run_attempt }}
      - if: ${{ !cancelled() }}
        uses: actions/upload-pages-artifact@v5
        with:
          path: site

  # The dashboard holds the findings' programs, so publishing it is a choice.
  pages:
    needs: bench
    if: ${{ !cancelled() && vars.PUBLISH_DASHBOARD == 'true' }}
    runs-on: ubuntu-latest
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.deploy.outputs.page_url }}
    steps:
      - id: deploy
        uses: actions/deploy-pages@v5
