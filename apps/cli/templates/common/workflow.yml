name: Plugin

on:
  push:
    branches: ["**"]
    tags: ["v*"]
  pull_request:

permissions:
  contents: read

jobs:
  check:
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: actions/setup-node@v6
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
      - name: Install uv, which pins Python dependencies
        if: hashFiles('**/*.py') != ''
        run: pipx install uv
      - name: Build
        if: hashFiles('package.json') != ''
        run: npm install && npm run build --if-present
      - run: plugyard plugins validate
      - run: plugyard test
      - name: Pack
        run: |
          plugyard plugins pack --out "$RUNNER_TEMP/packed"
          mv "$RUNNER_TEMP"/packed/* "$RUNNER_TEMP/__ASSET__"
      - uses: actions/upload-artifact@v6
        with:
          name: package
          path: ${{ runner.temp }}/__ASSET__

  # A job of its own, so that the plugin's code never runs beside a token that can write.
  release:
    if: github.ref_type == 'tag'
    needs: check
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: package
      # gh attaches the file before it publishes. An immutable release takes none afterwards.
      - run: gh release create "$GITHUB_REF_NAME" __ASSET__ --verify-tag --generate-notes --repo "$GITHUB_REPOSITORY"
        env:
          GH_TOKEN: ${{ github.token }}
