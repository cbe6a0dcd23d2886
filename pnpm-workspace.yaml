packages:
  - packages/*

onlyBuiltDependencies:
  - better-sqlite3

# esbuild's binary arrives in an optional package; its install script only checks it.
ignoredBuiltDependencies:
  - esbuild
