name: CI
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  check:
    runs-on: ubuntu-latest
    timeout-minutes: 40
    strategy:
      matrix:
        node: [20, 22, 24]
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: ${{ matrix.node }}
          cache: npm
      - name: Lint, types, quick and slow tests, installed package
        run: bash .ci/run
        env:
          # Other people's data is not in the repository. Set this variable to its folder where a runner has it.
          DOCLIFT_SHARED: ${{ vars.DOCLIFT_SHARED || 'none' }}
