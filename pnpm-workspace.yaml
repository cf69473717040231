packages:
  - apps/*
  - packages/*
  - examples/channel-kit
  - examples/desktop
  - examples/embed
  - examples/own-agent
  - examples/webphone
  - test
  - bench

# These ship their binaries inside the package, so no install script has to run.
ignoredBuiltDependencies:
  - "@photostructure/sqlite"
  - esbuild
  - msgpackr-extract
