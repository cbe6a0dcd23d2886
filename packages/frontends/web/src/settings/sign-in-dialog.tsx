import { UserError } from "@codex/protocol";
import type { ReactNode } from "react";
import { notify } from "../state/toasts.ts";
import { Link } from "../text/link.tsx";
import { showDialog } from "../ui/dialog.tsx";
import { Spinner } from "../ui/states.tsx";

interface Waiting {
  url: string;
  userCode?: string | null;
  /** Resolves with null on success, and otherwise with the reason. */
  failure: Promise<string | null>;
  cancel: () => Promise<unknown>;
  more?: ReactNode;
}

/** Shows where to sign in, until that has ended. Closing the dialog cancels it. */
export async function awaitSignIn(name: string, { url, userCode, failure, cancel, more }: Waiting): Promise<void> {
  let onClose = (): void => {};
  const closed = new Promise<false>((resolve) => (onClose = () => resolve(false)));
  const close = showDialog({
    title: `Sign in to ${name}`,
    onClose,
    content: () => (
      <div className="stack">
        <Link href={url}>Open the sign-in page</Link>
        {userCode && (
          <p>
            Enter the code <kbd>{userCode}</kbd> there.
          </p>
        )}
        <p className="row muted">
          <Spinner label="Waiting" /> Waiting for your sign-in
        </p>
        {more}
      </div>
    ),
  });
  const reason = await Promise.race([failure, closed]);
  if (reason === false) {
    await cancel();
    return;
  }
  close();
  if (reason !== null) throw new UserError(reason);
  notify("info", `Signed in to ${name}.`);
}
