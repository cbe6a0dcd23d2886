import type { Params, SettingsFile } from "@codex/protocol";
import type { ReactNode } from "react";
import * as z from "zod";
import { request } from "../connection/connection.ts";
import { useQuery } from "../connection/use-query.ts";
import { savedStore } from "../state/saved.ts";
import { useStore } from "../state/store.ts";
import { notify } from "../state/toasts.ts";
import { Button } from "../ui/buttons.tsx";
import { Form, TextField } from "../ui/form.tsx";
import { Loaded } from "../ui/states.tsx";

interface EditorsProps extends Params<"settingsFile/list"> {
  placeholder: string;
}

/** An edit that is not saved yet, with the version of the file that it began from. */
const Edit = (): z.ZodType<{ text: string; version: string } | null> =>
  z.object({ text: z.string(), version: z.string() });

function FileEditor({ file, cwd, kind, placeholder }: EditorsProps & { file: SettingsFile }): ReactNode {
  const { path, scope } = file;
  const store = savedStore(`edit.${path}`, Edit, null);
  const edit = useStore(store);
  const { text, version } = edit ?? file;
  const save = async (): Promise<void> => {
    const saved = await request("settingsFile/write", { cwd, kind, path, text, expectedVersion: version });
    // What was typed meanwhile stays, as an edit of the new file.
    store.update((now) => (now && now.text !== text ? { text: now.text, version: saved.version } : null));
    notify("info", `Saved ${path}.`);
  };
  const discard = edit && <Button label="Discard the edit" className="quiet" onClick={() => store.set(null)} />;
  return (
    <Form className="card padded" submit="Save" onSubmit={save} isKept actions={discard}>
      <TextField
        label={scope === "user" ? "For all your projects" : "For this project"}
        hint={path}
        className="mono"
        rows={8}
        spellCheck={false}
        placeholder={placeholder}
        value={text}
        onChange={({ target }) => store.set({ text: target.value, version })}
      />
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
