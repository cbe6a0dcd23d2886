packages:
  - packages/*
  - packages/frontends/*
  - packages/extensions/*
  - packages/providers/*
  - packages/base/*

# Tests of the lower packages use the test kit, which drives the upper ones.
ignoreWorkspaceCycles: true

onlyBuiltDependencies:
  - better-sqlite3

# Their binaries arrive in optional packages; their install scripts only check them.
ignoredBuiltDependencies:
  - msgpackr-extract
  - esbuild
  - koffi
