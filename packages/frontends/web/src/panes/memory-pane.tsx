import { visibleText } from "@codex/ui-model";
import { type Memory, MemoryScope, UserError } from "@codex/protocol";
import { Pencil, Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { request } from "../connection/connection.ts";
import { change, useQuery } from "../connection/use-query.ts";
import type { ThreadView } from "../thread/session.ts";
import { Button, IconButton } from "../ui/buttons.tsx";
import { showConfirm, showForm } from "../ui/dialog.tsx";
import { SelectField, TextField } from "../ui/form.tsx";
import { Entry, List, Section } from "../ui/section.tsx";
import { Loaded } from "../ui/states.tsx";

const REACH = { workspace: "In this project", user: "Everywhere", session: "In this thread" };
const REMOVALS = {
  reject: { title: "Reject this proposal?", action: "Reject it" },
  forget: { title: "Forget this for good?", action: "Forget it" },
};

function askForMemory(threadId: string): void {
  showForm({
    title: "Remember something",
    submit: "Remember",
    fields: (
      <>
        <TextField label="Fact" name="text" required />
        <SelectField label="Where it holds" name="scope" options={Object.entries(REACH)} />
      </>
    ),
    onSubmit: (values) =>
      request("memory/add", { threadId, text: values.text("text"), scope: MemoryScope().parse(values.text("scope")) }),
  });
}

function askForEdit({ id, text }: Memory): void {
  let seen = text;
  const save = async (edited: string): Promise<void> => {
    const [now] = (await request("memory/list", { all: true, cursor: String(id), limit: 1 })).data;
    if (now?.id === id && now.text !== seen) {
      seen = now.text;
      throw new UserError(`Meanwhile it has been changed to "${visibleText(seen)}". Save again to replace that.`);
    }
    await request("memory/edit", { id, text: edited, expectedText: seen });
  };
  showForm({
    title: "Edit the memory",
    submit: "Save",
    fields: <TextField label="Fact" name="text" defaultValue={text} required />,
    onSubmit: (values) => save(values.text("text")),
  });
}

function MemoryEntry({ memory }: { memory: Memory }): ReactNode {
  const { id, text, scope, status, replaces } = memory;
  const act = (action: keyof typeof REMOVALS) => (): void =>
    showConfirm({ ...REMOVALS[action], text: visibleText(text), onConfirm: () => request(`memory/${action}`, { id }) });
  const accept = (): void => change(() => request("memory/accept", { id, replacesId: replaces?.id ?? null }));
  return (
    <Entry
      title={visibleText(text)}
      text={replaces ? `${REACH[scope]}. It replaces: ${visibleText(replaces.text)}` : REACH[scope]}
    >
      <IconButton icon={Pencil} label="Edit" onClick={() => askForEdit(memory)} />
      {status === "pending" ? (
        <>
          <Button label="Reject" onClick={act("reject")} />
          <Button label="Accept" className="primary" onClick={accept} />
        </>
      ) : (
        <IconButton icon={Trash2} label="Forget" onClick={act("forget")} />
      )}
    </Entry>
  );
}

export function MemoryPane({ thread: { state } }: { thread: ThreadView }): ReactNode {
  const query = useQuery("memory/list", { threadId: state.id, limit: 1000 }, { refreshOn: ["memory/saved"] });
  const entries = (status: Memory["status"]): ReactNode[] =>
    (query.data?.data ?? [])
      .filter((each) => each.status === status)
      .map((each) => <MemoryEntry key={each.id} memory={each} />);
  const add = <Button label="Add a memory" onClick={() => askForMemory(state.id)} />;
  return (
    <div className="pane-body">
      <Loaded query={query}>
        {() => (
          <>
            <Section title="Proposed" text="A proposal is remembered only once you accept it.">
              <List nothing="Nothing is waiting for you.">{entries("pending")}</List>
            </Section>
            <Section title="Remembered" actions={add}>
              <List nothing="Nothing is remembered here yet.">{entries("accepted")}</List>
            </Section>
          </>
        )}
      </Loaded>
    </div>
  );
}
