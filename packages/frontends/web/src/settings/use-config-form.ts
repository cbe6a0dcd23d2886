import { type ChangeEvent, useState } from "react";
import { listAt, saveConfig, textAt, valueAt } from "../connection/config.ts";
import { filledLines } from "../ui/form.tsx";

interface TextProps {
  value: string;
  onChange: (event: ChangeEvent<{ value: string }>) => void;
}

interface TickProps {
  checked: boolean;
  onChange: (event: ChangeEvent<HTMLInputElement>) => void;
}

/** `text`, `lines` and `tick` give the props of the field for a dotted key. */
interface ConfigForm {
  /** `otherwise` is shown where the key holds no text. */
  text: (key: string, otherwise?: string) => TextProps;
  lines: (key: string) => TextProps;
  tick: (key: string) => TickProps;
  save: () => Promise<void>;
}

interface Edit {
  /** The field's text as it was typed. A tick has none. */
  typed?: string;
  /** What the key becomes. */
  value: unknown;
}

/**
 * A field follows `config` until the user edits it, and only edits are saved. So a form leaves alone what was changed
 * elsewhere meanwhile, and what its fields cannot tell from an unset key, such as an empty list.
 */
export function useConfigForm(config: unknown): ConfigForm {
  const [edits, setEdits] = useState<Record<string, Edit>>({});
  const edit = (key: string, next: Edit): void => setEdits((all) => ({ ...all, [key]: next }));
  const textProps = (key: string, saved: string, parse: (typed: string) => unknown): TextProps => ({
    value: edits[key]?.typed ?? saved,
    onChange: ({ target }) => edit(key, { typed: target.value, value: parse(target.value) }),
  });

  return {
    text: (key, otherwise = "") =>
      textProps(key, textAt(config, ...key.split(".")) || otherwise, (typed) => typed.trim()),
    lines(key) {
      const parse = (typed: string): string[] | null => (typed.trim() === "" ? null : filledLines(typed));
      return textProps(key, listAt(config, ...key.split(".")).join("\n"), parse);
    },
    tick: (key) => ({
      checked: (key in edits ? edits[key]?.value : valueAt(config, ...key.split("."))) === true,
      onChange: ({ target }) => edit(key, { value: target.checked || null }),
    }),
    async save() {
      await saveConfig(Object.fromEntries(Object.entries(edits).map(([key, { value }]) => [key, value])));
      // What was edited during the request is still to be saved.
      setEdits((all) => Object.fromEntries(Object.entries(all).filter(([key, each]) => each !== edits[key])));
    },
  };
}
