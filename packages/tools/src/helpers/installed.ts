import { findPrograms, isWithin, realPath } from "@codex/sandboxing";
import type { HelperPlace } from "./catalog.ts";

/**
 * The first of `names` on PATH, for a program that will run outside the sandbox. One in the project is passed over,
 * since a sandboxed command could have put it there.
 */
export function findInstalled(names: string[], { loaded, env }: HelperPlace): string | undefined {
  const root = realPath(loaded.project.root);
  return names
    .flatMap((name) => [...findPrograms(name, env.PATH ?? "")])
    .find((path) => root === "/" || !(isWithin(root, path) || isWithin(root, realPath(path))));
}
