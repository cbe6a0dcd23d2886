// The model, the permissions and the mode of the next turn.
import type { SandboxPolicy } from "@codex/protocol";
import { ChevronDown, ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { textAt } from "../connection/config.ts";
import { useQuery } from "../connection/use-query.ts";
import { attempt } from "../state/toasts.ts";
import type { Choices } from "../thread/choices.ts";
import type { Place } from "../thread/place.ts";
import { showForm } from "../ui/dialog.tsx";
import { type Option, Options } from "../ui/form.tsx";

const FULL_ACCESS = ":danger-full-access";
const PROFILE_NAMES: Record<string, string> = {
  ":read-only": "Read only",
  ":workspace": "Workspace",
  [FULL_ACCESS]: "Full access",
};
const PROFILE_OF: Record<SandboxPolicy["type"], string> = {
  readOnly: ":read-only",
  workspaceWrite: ":workspace",
  dangerFullAccess: FULL_ACCESS,
  externalSandbox: "External sandbox",
};

interface PickerProps {
  label: string;
  value: string;
  options: Option[];
  onPick: (value: string) => unknown;
}

/** A native menu, laid unseen over its current text so that it is no wider than that. */
function Picker({ label, value, options, onPick }: PickerProps): ReactNode {
  return (
    <span className="picker">
      <span aria-hidden>{options.find(([each]) => each === value)?.[1] ?? (value || label)}</span>
      <ChevronDown />
      <select aria-label={label} value={value} onChange={({ target }) => attempt(() => onPick(target.value))}>
        <Options options={options} current={value} />
      </select>
    </span>
  );
}

function ModelPickers({ place: { thread, choices, choose, cwd } }: { place: Place }): ReactNode {
  const settings = thread?.state.settings;
  const config = useQuery("config/read", settings ? null : { cwd }).data?.config;
  const modelProvider = settings?.modelProvider ?? (textAt(config, "model_provider") || undefined);
  const models =
    useQuery("model/list", (settings ?? config) ? { modelProvider, limit: 1000 } : null, { isCostly: true }).data
      ?.data ?? [];
  const configured = textAt(config, "model") || models.find(({ isDefault }) => isDefault)?.model;
  const model = settings?.model ?? choices.model ?? configured ?? "";
  const entry = models.find((each) => each.model === model);
  const efforts =
    entry?.supportedReasoningEfforts.map(({ reasoningEffort }): Option => [reasoningEffort, reasoningEffort]) ?? [];
  const effort = settings?.effort ?? choices.effort ?? textAt(config, "model_reasoning_effort");
  return (
    <>
      <Picker
        label="Model"
        value={model}
        options={models.map((each) => [each.model, each.model])}
        onPick={(picked) => choose({ model: picked, modelProvider })}
      />
      {entry && efforts.length > 1 && (
        <Picker
          label="Reasoning effort"
          value={effort || entry.defaultReasoningEffort}
          options={efforts}
          onPick={(picked) => choose({ effort: picked })}
        />
      )}
    </>
  );
}

function choosePermissions({ choose }: Place, permissions: string): Promise<void> | void {
  if (permissions !== FULL_ACCESS) {
    // Ours ask when they need more, also after full access had ended all questions.
    const asking: Choices = permissions.startsWith(":") ? { approvalPolicy: "on-request" } : {};
    return choose({ permissions: permissions || undefined, ...asking });
  }
  showForm({
    title: "Give full access?",
    submit: "Give full access",
    fields: (
      <p>
        In this thread, codex can then change any of your files and use the network, with no sandbox and no questions.
      </p>
    ),
    onSubmit: () => choose({ permissions, approvalPolicy: "never" }),
  });
}

function PermissionPicker({ place }: { place: Place }): ReactNode {
  const settings = place.thread?.state.settings;
  const profiles = useQuery("permissionProfile/list", { cwd: place.cwd, limit: 1000 }).data?.data ?? [];
  const options = profiles.filter(({ allowed }) => allowed).map(({ id }): Option => [id, PROFILE_NAMES[id] ?? id]);
  const active = settings && (settings.activePermissionProfile?.id ?? PROFILE_OF[settings.sandboxPolicy.type]);
  const value = active ?? place.choices.permissions ?? "";
  return (
    <Picker
      label="Permissions"
      value={value}
      options={value === "" ? [["", "Usual access"], ...options] : options}
      onPick={(picked) => choosePermissions(place, picked)}
    />
  );
}

export function Pickers({ place }: { place: Place }): ReactNode {
  const isPlanning = (place.thread?.state.settings.mode ?? place.choices.mode) === "plan";
  const togglePlan = (): void => attempt(() => place.choose({ mode: isPlanning ? "default" : "plan" }));
  return (
    <div className="pickers">
      <ModelPickers place={place} />
      <PermissionPicker place={place} />
      <button className="picker" aria-pressed={isPlanning} title="Plan first, and change nothing" onClick={togglePlan}>
        <ListChecks /> Plan
      </button>
    </div>
  );
}
