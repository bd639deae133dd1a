name: Checks

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  checks:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    container:
      image: python:3.11-bookworm # .ci/run installs Debian's packages.
      options: --shm-size 1g --cap-add SYS_ADMIN # For the browsers, and for the Dockerfile test's user namespace.
    steps:
      - uses: actions/checkout@v5
      - run: git config --global --add safe.directory "$GITHUB_WORKSPACE" # It belongs to the runner's user.
      - uses: mamba-org/setup-micromamba@v2 # With which .ci/run fetches Node and geckodriver.
        with:
          init-shell: none
      - run: .ci/run
