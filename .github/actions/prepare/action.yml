name: Prepare
description: Restores the compiler cache, and lets git read the checkout in a container.
inputs:
  cache:
    description: Jobs that build the same things share a name.
    required: true
runs:
  using: composite
  steps:
    - shell: bash
      run: |
        git config --global --add safe.directory "$GITHUB_WORKSPACE"
        echo "CCACHE_DIR=$GITHUB_WORKSPACE/.cache/ccache" >>"$GITHUB_ENV"
    - uses: actions/cache@v5
      with:
        path: .cache/ccache
        key: ccache-${{ inputs.cache }}-${{ github.sha }}
        restore-keys: ccache-${{ inputs.cache }}-
