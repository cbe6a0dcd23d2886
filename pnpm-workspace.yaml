packages:
  - packages/*

# Tests of the lower packages use the test kit, which drives the upper ones.
ignoreWorkspaceCycles: true

onlyBuiltDependencies:
  - better-sqlite3

# esbuild's binary arrives in an optional package; its install script only checks it.
ignoredBuiltDependencies:
  - esbuild
