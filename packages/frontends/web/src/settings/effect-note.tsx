import type { EffectiveSetting } from "@codex/protocol";
import { isOverridden, settingSource } from "@codex/ui-model";
import type { ReactNode } from "react";
import { useQuery } from "../connection/use-query.ts";
import { shortPath } from "../text/format.ts";
import type { Option } from "../ui/form.tsx";
import { Notice } from "../ui/states.tsx";

const MAX_SHOWN_LENGTH = 80;

/** What a new thread in `cwd` gets for a dotted key. */
export function useEffective(cwd: string, key: string): EffectiveSetting | undefined {
  return useQuery("config/effective/read", { cwd, keys: [key] }).data?.settings[key];
}

function valueText(value: unknown, options: Option[]): string {
  if (typeof value === "boolean") return value ? "on" : "off";
  if (Array.isArray(value)) return value.join(", ") || "none";
  if (typeof value !== "string") return "a table of settings";
  const text = options.find(([each]) => each === value)?.[1] ?? value;
  return text.length > MAX_SHOWN_LENGTH ? `${text.slice(0, MAX_SHOWN_LENGTH)}…` : text;
}

interface Props {
  cwd: string;
  /** A dotted key. */
  setting: string;
  /** The names of its values. The empty value stands for its default. */
  options?: Option[];
  /** Says nothing unless a stronger file decides it. */
  onlyOverride?: boolean;
}

/** Goes under the field that edits a setting in the user's config. */
export function EffectNote({ cwd, setting: key, options = [], onlyOverride = false }: Props): ReactNode {
  const setting = useEffective(cwd, key);
  if (!setting || (onlyOverride && !isOverridden(setting))) return null;
  const { source, file, problem } = setting;
  if (problem) return <Notice level="warning">{problem}</Notice>;
  const value = setting.value ?? options.find(([each]) => each === "")?.[1] ?? "none";
  const from =
    source === "default" ? "by default" : `from ${settingSource({ ...setting, file: file && shortPath(file, cwd) })}`;
  return (
    <small className="effect" data-overridden={isOverridden(setting)} title={file ?? undefined}>
      {`In effect: ${valueText(value, options)}, ${from}.`}
      {isOverridden(setting) && " That wins over what you save here."}
    </small>
  );
}
