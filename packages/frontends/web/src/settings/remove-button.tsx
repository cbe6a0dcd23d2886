import { Trash2 } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "../ui/buttons.tsx";
import { showConfirm } from "../ui/dialog.tsx";

interface Props {
  name: string;
  /** What the user is told before they confirm. */
  effect: string;
  remove: () => Promise<unknown>;
}

export function RemoveButton({ name, effect, remove }: Props): ReactNode {
  const ask = (): void => showConfirm({ title: `Remove ${name}?`, action: "Remove", text: effect, onConfirm: remove });
  return <IconButton icon={Trash2} label={`Remove ${name}`} onClick={ask} />;
}
