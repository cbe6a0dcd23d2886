import { cpSync, existsSync, lstatSync, rmSync, statSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { installFolder, isInside, type LoadedConfig, withSettingsLock } from "@codex/config";
import { gitSourceIn, withCheckout } from "@codex/git";
import { realPath, resolvePath } from "@codex/host";
import {
  adviceOn,
  errorMessage,
  fileErrorReason,
  lazy,
  type ParsedParams,
  type Result,
  UserError,
} from "@codex/protocol";
import { type Findings, type Skill, skillsUnder } from "./discover.ts";

/** Lazy, since `\p` loads Unicode tables. */
const folderName = lazy(() => /^[\p{L}\d][\p{L}\d ._-]*$/u);

export interface Place {
  loaded: LoadedConfig;
  codexHome: string;
  cwd: string;
}

function targetRoot({ loaded, codexHome }: Place, scope: "user" | "repo"): string {
  return scope === "user" ? join(codexHome, "skills") : join(loaded.project.root, ".agents/skills");
}

/** The skills of a folder or a repository. Their files exist only while `use` runs. */
function withSkillsOf<Answer>(source: string, place: Place, use: (found: Findings) => Answer): Promise<Answer> {
  const read = async (folder: string, isFetched: boolean): Promise<Answer> => {
    const folders = ["", ".agents/skills", ".codex/skills", ".claude/skills"].map((inner) => join(folder, inner));
    const { skills, errors } = await skillsUnder(
      folders.map((each) => ({ folder: each, scope: "user" })),
      place.loaded,
    );
    return use({ skills: skills.filter(({ path }) => !isFetched || isInside(folder, path)), errors });
  };
  const repository = gitSourceIn(source);
  if (repository) return withCheckout(repository, (folder) => read(folder, true));
  const path = resolvePath(place.cwd, source);
  if (!existsSync(path)) throw new UserError(`There is no folder ${path}.`);
  return read(statSync(path).isFile() ? dirname(path) : path, false);
}

/** A catalog that fails hides no other. */
export async function catalogSkills(place: Place): Promise<Result<"skills/catalog/list">> {
  const listing: Result<"skills/catalog/list"> = { data: [], errors: [] };
  for (const catalog of place.loaded.config.skills?.catalogs ?? []) {
    try {
      const { skills } = await withSkillsOf(catalog, place, (found) => found);
      listing.data.push(...skills.map(({ name, description }) => ({ name, description, catalog })));
    } catch (error) {
      listing.errors.push({ path: catalog, message: errorMessage(error) });
    }
  }
  return listing;
}

/** A user may have edited a skill, so it is kept in a folder that is not searched. */
function keepCopy(folder: string, codexHome: string): string {
  const kept = join(codexHome, "skills/.removed", `${basename(folder)}-${Date.now()}`);
  try {
    // Links in the folder must not lead back to it, as it is about to go. One in its place must still reach its target.
    cpSync(folder, kept, { recursive: true, verbatimSymlinks: !lstatSync(folder).isSymbolicLink() });
    return kept;
  } catch (error) {
    throw new UserError(`Cannot keep a copy of ${folder}, so it was left as it is: ${fileErrorReason(error)}.`);
  }
}

function setAside(folder: string, codexHome: string): string {
  const kept = keepCopy(folder, codexHome);
  try {
    rmSync(folder, { recursive: true });
    return kept;
  } catch (error) {
    throw new UserError(`Cannot remove ${folder}: ${fileErrorReason(error)}.`);
  }
}

function install(skills: Skill[], root: string, replaces: boolean, codexHome: string): Result<"skills/add">["added"] {
  for (const { name, path } of skills) {
    if (!folderName().test(name)) throw new UserError(`"${name}" cannot name a folder. Change the name in ${path}.`);
    const target = join(root, name);
    if (isInside(target, path)) throw new UserError(`${target} is that skill already.`);
    if (existsSync(target) && !replaces) throw new UserError(`${target} exists. ${adviceOn("replaceSkill")}`);
  }
  return skills.map(({ name, path }) => {
    const target = join(root, name);
    if (existsSync(target)) keepCopy(target, codexHome);
    installFolder(dirname(path), target);
    return { name, path: target };
  });
}

async function catalogWith(name: string, place: Place): Promise<string> {
  const { data, errors } = await catalogSkills(place);
  const catalog = data.find((skill) => skill.name === name)?.catalog;
  if (catalog !== undefined) return catalog;
  const failures = errors.map(({ path, message }) => ` ${path} could not be read: ${message}`).join("");
  throw new UserError(`"${name}" is not a folder, a Git URL or a skill in one of skills.catalogs.${failures}`);
}

export async function addSkills(request: ParsedParams<"skills/add">, place: Place): Promise<Result<"skills/add">> {
  const isName = folderName().test(request.source) && !existsSync(resolvePath(place.cwd, request.source));
  const source = isName ? await catalogWith(request.source, place) : request.source;
  const wanted = isName ? [request.source] : request.names;
  return withSkillsOf(source, place, async ({ skills, errors }) => {
    const missing = wanted?.find((name) => !skills.some((skill) => skill.name === name));
    if (missing !== undefined || skills.length === 0) {
      const faults = errors.map(({ path, message }) => ` ${path}: ${message}`).join("");
      throw new UserError(
        `${source} has no ${missing === undefined ? "usable SKILL.md" : `skill "${missing}"`}.${faults}`,
      );
    }
    const chosen = skills.filter(
      ({ name }, index) =>
        (wanted?.includes(name) ?? true) && skills.findIndex((first) => first.name === name) === index,
    );
    const root = targetRoot(place, request.scope);
    const added = await withSettingsLock(place.codexHome, root, () =>
      install(chosen, root, request.replace, place.codexHome),
    );
    return { added, errors };
  });
}

/** Only from the folders that `addSkills` writes. Returns where its files are now. */
export async function removeSkill(name: string, scope: "user" | "repo", place: Place): Promise<string> {
  const root = targetRoot(place, scope);
  const { skills } = await skillsUnder([{ folder: root, scope }], place.loaded);
  const found = skills.find((skill) => skill.name === name && isInside(root, skill.path));
  const folder = found ? dirname(found.path) : join(root, name);
  if ((!found && !folderName().test(name)) || !existsSync(folder) || realPath(folder) === realPath(root)) {
    throw new UserError(`${root} has no skill "${name}". One from elsewhere ${adviceOn("switchSkill")}`);
  }
  return setAside(folder, place.codexHome);
}
