// The model, the permissions and the mode of the next turn.
import type { PermissionPreset } from "@codex/protocol";
import { currentPreset } from "@codex/ui-model";
import { ChevronDown, ListChecks } from "lucide-react";
import type { ReactNode } from "react";
import { textAt } from "../connection/config.ts";
import { useQuery } from "../connection/use-query.ts";
import { attempt } from "../state/toasts.ts";
import { useDefaultProvider } from "../thread/use-default-provider.ts";
import type { WorkContext } from "../thread/work-context.ts";
import { showConfirm } from "../ui/dialog.tsx";
import { type Option, Options } from "../ui/form.tsx";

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

function ModelPickers({ context: { thread, choices, choose, cwd } }: { context: WorkContext }): ReactNode {
  const settings = thread?.state.settings;
  const config = useQuery("config/read", settings ? null : { cwd }).data?.config;
  const usualProvider = useDefaultProvider(settings ? null : cwd);
  const modelProvider = settings?.modelProvider ?? usualProvider;
  const models =
    useQuery("model/list", modelProvider ? { modelProvider, limit: 1000 } : null, { isCostly: true }).data?.data ?? [];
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

function choosePreset({ choose }: WorkContext, preset: PermissionPreset | undefined): Promise<void> | void {
  const apply = (): Promise<void> => choose({ permissions: preset?.id });
  if (!preset?.confirmation) return apply();
  const action = `Give ${preset.label.toLowerCase()}`;
  showConfirm({ title: `${action}?`, text: preset.confirmation, action, onConfirm: apply });
}

function PermissionPicker({ context }: { context: WorkContext }): ReactNode {
  const settings = context.thread?.state.settings;
  const presets = useQuery("permissionPreset/list", { cwd: context.cwd }).data?.data ?? [];
  const options = presets.map(({ id, label }): Option => [id, label]);
  const value = settings ? (currentPreset(settings) ?? "External sandbox") : (context.choices.permissions ?? "");
  return (
    <Picker
      label="Permissions"
      value={value}
      options={settings ? options : [["", "Usual access"], ...options]}
      onPick={(picked) =>
        choosePreset(
          context,
          presets.find(({ id }) => id === picked),
        )
      }
    />
  );
}

export function Pickers({ context }: { context: WorkContext }): ReactNode {
  const isPlanning = (context.thread?.state.settings.mode ?? context.choices.mode) === "plan";
  const togglePlan = (): void => attempt(() => context.choose({ mode: isPlanning ? "default" : "plan" }));
  return (
    <div className="pickers">
      <ModelPickers context={context} />
      <PermissionPicker context={context} />
      <button className="picker" aria-pressed={isPlanning} title="Plan first, and change nothing" onClick={togglePlan}>
        <ListChecks /> Plan
      </button>
    </div>
  );
}
