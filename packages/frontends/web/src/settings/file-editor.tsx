import type { Params, SettingsFile } from "@codex/protocol";
import { combineTexts } from "@codex/ui-model";
import { type ReactNode, useEffect, useState } from "react";
import * as z from "zod";
import { request } from "../connection/connection.ts";
import { useQuery } from "../connection/use-query.ts";
import { savedStore } from "../state/saved.ts";
import { useStore } from "../state/store.ts";
import { notify, offerUndo } from "../state/toasts.ts";
import { Button } from "../ui/buttons.tsx";
import { Form, TextField } from "../ui/form.tsx";
import { Loaded, Notice } from "../ui/states.tsx";

interface EditorsProps extends Params<"settingsFile/list"> {
  placeholder: string;
}

/** An edit that is not saved yet, with the version of the file that it began from, and that version's text. */
const Edit = (): z.ZodType<{ text: string; version: string; base?: string } | null> =>
  z.object({ text: z.string(), version: z.string(), base: z.string().optional() });

function Conflict({ text, combine }: { text: string; combine: () => void }): ReactNode {
  return (
    <>
      <Notice level="warning">
        The file has been changed elsewhere since you began this edit.
        <Button label="Combine both" onClick={combine} />
      </Notice>
      <TextField label="What the file holds now" className="mono" rows={6} value={text} readOnly />
    </>
  );
}

function FileEditor({ file, cwd, kind, placeholder }: EditorsProps & { file: SettingsFile }): ReactNode {
  const { path, scope } = file;
  const store = savedStore(`edit.${path}`, Edit, null);
  const edit = useStore(store);
  const { text, version } = edit ?? file;
  const base = edit ? edit.base : file.text;
  /** The version that the last save replaced, which `file` still is until it has been read again. */
  const [replaced, setReplaced] = useState<string | null>(null);
  const save = async (): Promise<void> => {
    if (!edit) return notify("info", "Nothing has been changed.");
    const saved = await request("settingsFile/write", { cwd, kind, path, text, expectedVersion: version });
    setReplaced(version);
    // What was typed meanwhile stays, as an edit of the new file.
    store.update((now) =>
      now && now.text !== text ? { text: now.text, version: saved.version, base: saved.text } : null,
    );
    notify("info", `Saved ${path}.`);
  };
  useEffect(() => setReplaced(null), [file]);
  const combine = (): void => {
    store.set({ text: combineTexts(base, text, file.text), version: file.version, base: file.text });
    notify("info", "Both edits are in the text now. Look it over, and save it.");
  };
  const discard = (): void => {
    store.set(null);
    offerUndo("Discarded the edit.", () =>
      store.update((since) => (since ? { ...since, text: combineTexts(base, text, since.text) } : edit)),
    );
  };
  const actions = edit && (
    <>
      <small className="unsaved">Not saved yet</small>
      <Button label="Discard the edit" className="quiet" onClick={discard} />
    </>
  );
  return (
    <Form className="card padded" submit="Save" onSubmit={save} isKept actions={actions}>
      <TextField
        label={scope === "user" ? "For all your projects" : "For this project"}
        hint={path}
        className="mono"
        rows={8}
        spellCheck={false}
        placeholder={placeholder}
        value={text}
        onChange={({ target }) => store.set({ text: target.value, version, base })}
      />
      {file.version !== version && file.version !== replaced && <Conflict text={file.text} combine={combine} />}
    </Form>
  );
}

export function FileEditors(props: EditorsProps): ReactNode {
  const { cwd, kind } = props;
  return (
    <Loaded query={useQuery("settingsFile/list", { cwd, kind })}>
      {({ data }) => data.map((file) => <FileEditor key={file.path} file={file} {...props} />)}
    </Loaded>
  );
}
