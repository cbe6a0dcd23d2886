import { withPageAdvice } from "@codex/protocol";
import { X } from "lucide-react";
import type { ReactNode } from "react";
import { refreshAll } from "../connection/use-query.ts";
import { useStore } from "../state/store.ts";
import { dismiss, type Toast, toasts } from "../state/toasts.ts";
import { Button, IconButton } from "../ui/buttons.tsx";
import { LEVEL_ICONS } from "../ui/states.tsx";

async function undo(toast: Toast): Promise<void> {
  await toast.undo?.();
  dismiss(toast);
  refreshAll();
}

export function Toasts(): ReactNode {
  return (
    <div className="toasts" role="log" aria-label="Messages">
      {useStore(toasts).map((toast) => {
        const Icon = LEVEL_ICONS[toast.level];
        return (
          <div key={toast.id} className="toast" data-level={toast.level}>
            <Icon />
            <p>
              {withPageAdvice(toast.message)}
              {toast.undo && <Button label="Undo" onClick={() => undo(toast)} />}
            </p>
            <IconButton icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
          </div>
        );
      })}
    </div>
  );
}
