import type { ChangeEvent, ReactNode } from "react";
import * as z from "zod";
import { listAt, saveConfig, textAt, valueAt } from "../connection/config.ts";
import { savedStore } from "../state/saved.ts";
import { useStore } from "../state/store.ts";
import { offerUndo } from "../state/toasts.ts";
import { Button } from "../ui/buttons.tsx";
import { filledLines, type FormProps, type Option } from "../ui/form.tsx";
import { EffectNote } from "./effect-note.tsx";
import { readOwnConfig } from "./use-own-config.ts";

interface TextProps {
  value: string;
  onChange: (event: ChangeEvent<{ value: string }>) => void;
  note: ReactNode;
}

interface TickProps {
  checked: boolean;
  onChange: (event: ChangeEvent<HTMLInputElement>) => void;
  note: ReactNode;
}

/** `text`, `choice`, `lines` and `tick` give the props of the field for a dotted key. */
interface ConfigForm {
  /** `unset` says what holds while the field is empty. */
  text: (key: string, unset: string) => TextProps & { placeholder: string };
  /** `shown` takes the place of the key's saved text. */
  choice: (key: string, options: Option[], shown?: string) => TextProps & { options: Option[] };
  lines: (key: string) => TextProps;
  tick: (key: string) => TickProps;
  /** Edits a text, as if the user had typed it. */
  set: (key: string, typed: string) => void;
  /** For the `Form`. */
  props: Omit<FormProps, "children">;
}

/** What a field holds. A list also has the entries that it had when the edit began. */
const Edit = (): z.ZodType<Edit> =>
  z.object({ typed: z.string().or(z.boolean()), listed: z.array(z.string()).optional() });
interface Edit {
  typed: string | boolean;
  listed?: string[];
}

/** What the key becomes. Entries that were added to a list or removed from it elsewhere meanwhile stay so. */
function valueOf({ typed, listed }: Edit, listedNow: string[]): unknown {
  if (typeof typed === "boolean") return typed || null;
  if (!listed) return typed.trim() || null;
  const kept = filledLines(typed).filter((line) => listedNow.includes(line) || !listed.includes(line));
  const lines = new Set([...kept, ...listedNow.filter((line) => !listed.includes(line))]);
  return lines.size > 0 ? [...lines] : null;
}

/**
 * A field follows the user's `config` until they edit it, and only edits are saved. So a form leaves alone what was
 * changed elsewhere meanwhile, and what its fields cannot tell from an unset key, such as an empty list. The browser
 * keeps the edits under `name` until they are saved or discarded.
 */
export function useConfigForm(name: string, config: unknown, cwd: string): ConfigForm {
  const store = savedStore(`form.${name}`, () => z.record(z.string(), Edit()), {});
  const edits = useStore(store);
  const edit = (key: string, next: Edit): void => store.update((all) => ({ ...all, [key]: next }));
  const note = (key: string, options: Option[]): ReactNode => <EffectNote cwd={cwd} setting={key} options={options} />;
  const textProps = (key: string, saved: string, listed?: string[]): Omit<TextProps, "note"> => ({
    value: String(edits[key]?.typed ?? saved),
    onChange: ({ target }) => edit(key, { typed: target.value, listed: edits[key]?.listed ?? listed }),
  });

  const save = async (): Promise<void> => {
    const now = await readOwnConfig();
    const values = Object.entries(edits).map(
      ([key, each]) => [key, valueOf(each, listAt(now, ...key.split(".")))] as const,
    );
    await saveConfig(Object.fromEntries(values), cwd);
    // What was edited during the request is still to be saved.
    store.update((all) => Object.fromEntries(Object.entries(all).filter(([key, each]) => each !== edits[key])));
  };
  const discard = (): void => {
    store.set({});
    offerUndo("Discarded the edit.", () => store.update((since) => ({ ...edits, ...since })));
  };
  const actions = Object.keys(edits).length > 0 && (
    <>
      <small className="unsaved">Not saved yet</small>
      <Button label="Discard the edit" className="quiet" onClick={discard} />
    </>
  );

  return {
    text: (key, unset) => ({
      ...textProps(key, textAt(config, ...key.split("."))),
      placeholder: unset,
      note: note(key, [["", unset]]),
    }),
    choice: (key, options, shown) => ({
      ...textProps(key, shown ?? textAt(config, ...key.split("."))),
      options,
      note: note(key, options),
    }),
    lines(key) {
      const listed = listAt(config, ...key.split("."));
      return { ...textProps(key, listed.join("\n"), listed), note: note(key, [["", "none"]]) };
    },
    tick: (key) => ({
      checked: (edits[key]?.typed ?? valueAt(config, ...key.split("."))) === true,
      onChange: ({ target }) => edit(key, { typed: target.checked }),
      note: note(key, [["", "off"]]),
    }),
    set: (key, typed) => edit(key, { typed }),
    props: { className: "card padded", submit: "Save", onSubmit: save, isKept: true, actions },
  };
}
