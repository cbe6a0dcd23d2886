import { X } from "lucide-react";
import type { ReactNode } from "react";
import { useStore } from "../state/store.ts";
import { dismiss, toasts } from "../state/toasts.ts";
import { IconButton } from "../ui/buttons.tsx";
import { LEVEL_ICONS } from "../ui/states.tsx";

export function Toasts(): ReactNode {
  return (
    <div className="toasts" role="log" aria-label="Messages">
      {useStore(toasts).map((toast) => {
        const Icon = LEVEL_ICONS[toast.level];
        return (
          <div key={toast.message} className="toast" data-level={toast.level}>
            <Icon />
            <p>{toast.message}</p>
            <IconButton icon={X} label="Dismiss" onClick={() => dismiss(toast)} />
          </div>
        );
      })}
    </div>
  );
}
