import * as z from "zod";
import { type Infer, lazy } from "../lazy.ts";
import { Empty, type MessageSpec, type MethodSpec } from "./spec.ts";

export const SkillMetadata = lazy(() =>
  z.object({
    name: z.string(),
    description: z.string(),
    shortDescription: z.string().optional(),
    path: z.string().describe("Its SKILL.md."),
    scope: z.enum(["repo", "user", "admin"]),
    enabled: z.boolean(),
    pluginId: z.string().nullable(),
  }),
);
export type SkillMetadata = Infer<typeof SkillMetadata>;

export const SkillsListEntry = lazy(() =>
  z.object({
    cwd: z.string(),
    skills: z.array(SkillMetadata()).describe("Of two with one name, the first is the stronger."),
    errors: z.array(z.object({ path: z.string(), message: z.string() })),
  }),
);
export type SkillsListEntry = Infer<typeof SkillsListEntry>;

const Place = lazy(() => z.object({ cwd: z.string(), scope: z.enum(["user", "repo"]).default("user") }));

export const skillsMethods = {
  "skills/list": {
    summary: "Finds the skills for each folder, afresh on each call.",
    queue: "settings",
    params: lazy(() => z.object({ cwds: z.array(z.string()).nullish() })),
    result: lazy(() => z.object({ data: z.array(SkillsListEntry()) })),
  },
  "skills/extraRoots/set": {
    summary: "Sets more folders to find skills in, for the life of this server.",
    queue: "settings",
    params: lazy(() => z.object({ extraRoots: z.array(z.string()) })),
    result: Empty,
  },
  "skills/config/write": {
    summary: "Switches a skill on or off in the user's config, by its path or its name.",
    queue: "settings",
    params: lazy(() =>
      z
        .object({ path: z.string().nullish(), name: z.string().trim().nullish(), enabled: z.boolean() })
        .refine(({ path, name }) => Boolean(path) !== Boolean(name), "give either path or name"),
    ),
    result: lazy(() => z.object({ effectiveEnabled: z.boolean() })),
  },
  "skills/add": {
    summary: "Copies skills from a folder or a Git URL, or one from a catalog by its name.",
    extension: true,
    queue: "settings",
    params: lazy(() =>
      Place().extend({
        source: z.string().min(1),
        names: z.array(z.string()).nullish(),
        replace: z.boolean().default(false),
      }),
    ),
    result: lazy(() =>
      SkillsListEntry()
        .pick({ errors: true })
        .extend({ added: z.array(z.object({ name: z.string(), path: z.string() })) }),
    ),
  },
  "skills/remove": {
    summary: "Moves a skill out of the user's or the project's folder.",
    extension: true,
    queue: "settings",
    params: lazy(() => Place().extend({ name: z.string() })),
    result: lazy(() => z.object({ keptAt: z.string() })),
  },
  "skills/catalog/list": {
    summary: "Lists the skills that `skills.catalogs` offer.",
    extension: true,
    params: lazy(() => Place().pick({ cwd: true })),
    result: lazy(() =>
      SkillsListEntry()
        .pick({ errors: true })
        .extend({ data: z.array(z.object({ name: z.string(), description: z.string(), catalog: z.string() })) }),
    ),
  },
} satisfies Record<string, MethodSpec>;

export const skillsNotifications = {
  "skills/changed": {
    summary: "Skills that were listed have changed, on disk or by a client. List them again.",
    params: Empty,
  },
} satisfies Record<string, MessageSpec>;
