import { showForm } from "../ui/dialog.tsx";

export function confirmRemoval(name: string, consequence: string, remove: () => Promise<unknown>): void {
  showForm({ title: `Remove ${name}?`, submit: "Remove", fields: <p>{consequence}</p>, onSubmit: remove });
}
