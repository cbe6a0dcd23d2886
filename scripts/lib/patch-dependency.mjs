import { readFileSync } from "node:fs";

/**
 * Changes a dependency's file as it is bundled. The build fails if no such file is bundled, or `pattern` is not in it,
 * since an update would otherwise drop the patch unnoticed.
 */
export function patchDependency(builder, file, pattern, replacement, prefix = "") {
  let isPatched = false;
  builder.onLoad(
    { filter: new RegExp(`/${file}$`.replaceAll(".", String.raw`\.`).replaceAll("/", String.raw`[\\/]`)) },
    ({ path }) => {
      const source = readFileSync(path, "utf8");
      if (source.search(pattern) < 0)
        return { errors: [{ text: `${path} no longer has ${pattern}. Update its patch.` }] };
      isPatched = true;
      return { contents: prefix + source.replace(pattern, replacement) };
    },
  );
  builder.onEnd(({ errors }) =>
    isPatched || errors.length > 0 ? null : { errors: [{ text: `${file} is no longer bundled. Update its patch.` }] },
  );
}
