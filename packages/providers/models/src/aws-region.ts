import { homedir } from "node:os";
import { join } from "node:path";
import { expandHome, readTextOrEmpty } from "@codex/host";
import { lazy } from "@codex/protocol";
import { parse } from "ini";
import * as z from "zod";

const DEFAULT_REGION = "us-east-1";

const Section = lazy(() => z.record(z.string(), z.unknown()));
/** A region becomes part of a host's name. */
const Profile = lazy(() => z.object({ region: z.string().regex(/^[a-z0-9-]+$/) }));

/** The region that the variables name. */
export function awsRegion(env: NodeJS.ProcessEnv): string {
  return env.AWS_REGION || env.AWS_DEFAULT_REGION || DEFAULT_REGION;
}

/** Adds the region of the user's AWS profile where no variable names one. It reads a file, so only Bedrock calls it. */
export function withProfileRegion(env: NodeJS.ProcessEnv): NodeJS.ProcessEnv {
  if (env.AWS_REGION || env.AWS_DEFAULT_REGION) return env;
  const path = env.AWS_CONFIG_FILE ? expandHome(env.AWS_CONFIG_FILE) : join(env.HOME || homedir(), ".aws", "config");
  const sections = parse(readTextOrEmpty(path));
  const name = env.AWS_PROFILE || "default";
  // The parser nests a section whose name has dots.
  const regionOf = (heading: string): string | undefined =>
    Profile().safeParse(
      heading.split(".").reduce<unknown>((outer, key) => Section().safeParse(outer).data?.[key], sections),
    ).data?.region;
  return { ...env, AWS_REGION: regionOf(`profile ${name}`) ?? (name === "default" ? regionOf(name) : undefined) };
}
