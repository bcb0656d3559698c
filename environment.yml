# Every tool, from conda-forge. ./book installs a group the first time that a
# command named in its "# For" line is used. Whatever can fail a build by
# changing is pinned to the version that was tested.
name: warp-by-warp
channels:
  - conda-forge
dependencies:
  # For every command
  - python 3.12.*
  - cmake >=3.25,<5
  - ninja
  - gxx 14.4.*
  - cuda-version 13.0.*
  - cuda-nvcc 13.0.88  # another toolkit makes every recording stale
  - cuda-cudart-dev 13.0.96
  - cuda-cccl 13.0.85
  - cuda-cuobjdump 13.0.85
  - cuda-nvdisasm 13.0.85
  - cli11 2.7.*
  - nlohmann_json 3.12.*
  - zstd-static
  - lz4-c
  - catch2 3.16.*  # small, and CMake looks for it only as it configures
  # For build serve test
  - sphinx 8.2.3
  - docutils 0.21.2
  - pygments 2.21.*
  - breathe 4.36.0
  - furo 2024.8.6
  - sphinx-copybutton 0.5.2
  - accessible-pygments 0.0.5
  - doxygen 1.18.0
  - matplotlib-base 3.11.*
  # For new test
  - clang-format 19.1.7
  # For test
  - clang-tools 19.1.7
  - clang-19 19.1.7  # the built-in headers that clang-tidy needs
  - ruff 0.16.9
  - mypy 1.20.0
  - types-docutils 0.22.3.20260322
  - actionlint 1.7.12
  - pytest 9.1.*
  - flit-core 4.0.*
  - pip
  - ccache
  - nodejs
  - selenium 4.51.*
  - geckodriver 0.37.1.*
  - firefox 157.0.*
  - gtk3 3.24.*  # Firefox links this and the next two, but does not ask for them
  - alsa-lib 1.2.*
  - dbus 1.16.*
