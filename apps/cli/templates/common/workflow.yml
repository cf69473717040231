name: Plugin

on:
  push:
    branches: ["**"]
  pull_request:
  release:
    types: [published]

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - name: Set up the jail
        run: |
          sudo apt-get update
          sudo apt-get install --yes bubblewrap
          sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - name: Install Plugyard
        env:
          # A repository variable: the tarball address or git URL that you installed Plugyard from.
          SOURCE: ${{ vars.PLUGYARD_SOURCE }}
        run: npm install --global "${SOURCE:?Set the repository variable PLUGYARD_SOURCE.}"
      - name: Build
        if: hashFiles('package.json') != ''
        run: npm install && npm run build --if-present
      - run: plugyard plugins validate
      - run: plugyard test
      - name: Pack
        run: |
          plugyard plugins pack --out "$RUNNER_TEMP/packed"
          mv "$RUNNER_TEMP"/packed/* "$RUNNER_TEMP/__ASSET__"
      - uses: actions/upload-artifact@v4
        with:
          name: package
          path: ${{ runner.temp }}/__ASSET__

  # A job of its own, so that the plugin's code never runs beside a token that can write.
  attach:
    if: github.event_name == 'release'
    needs: check
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: package
      - run: gh release upload "$GITHUB_REF_NAME" __ASSET__ --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
