name: Tools
description: Installs micromamba, and restores the book's tools and compiled objects
runs:
  using: composite
  steps:
    - uses: mamba-org/setup-micromamba@v3
    - uses: actions/cache@v6
      with:
        path: .env
        key: tools-${{ hashFiles('environment.yml', 'book', 'playground/emscripten.txt') }}
    # A cache is never rewritten, so each run saves its own and starts from the latest.
    - uses: actions/cache@v6
      with:
        path: ~/.cache/ccache
        key: objects-${{ github.run_id }}
        restore-keys: objects-
    - shell: bash
      run: |
        cat >>"$GITHUB_ENV" <<END
        CMAKE_CXX_COMPILER_LAUNCHER=ccache
        CMAKE_CUDA_COMPILER_LAUNCHER=ccache
        CCACHE_DIR=$HOME/.cache/ccache
        CCACHE_COMPILERCHECK=content
        CCACHE_MAXSIZE=500M
        END
