import { errorMessage } from "@codex/protocol";
import { Component, type ReactNode } from "react";
import { Notice } from "./states.tsx";

/** Keeps a fault in one part of the page from blanking the rest. */
export class Boundary extends Component<{ children: ReactNode }, { fault: string | null }> {
  override state: { fault: string | null } = { fault: null };

  static getDerivedStateFromError(error: unknown): { fault: string } {
    return { fault: errorMessage(error) };
  }

  override render(): ReactNode {
    const { fault } = this.state;
    return fault === null ? this.props.children : <Notice level="error">This cannot be shown: {fault}</Notice>;
  }
}
